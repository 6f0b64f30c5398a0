// A game of Quatro in progress. Some hands may be hidden, as in one player's view of a game or in a
// game recorded from one seat; one_seat.cpp has the members that play on with those.
#pragma once

#include <span>

#include "games/errors.hpp"
#include "games/game.hpp"
#include "games/quatro/rules.hpp"

namespace fourfall::quatro {

class Game final : public fourfall::Game {
 public:
  Game(std::shared_ptr<const Variant> variant, const std::optional<std::string>& position);

  [[nodiscard]] std::unique_ptr<fourfall::Game> clone() const override {
    return std::make_unique<Game>(*this);
  }
  [[nodiscard]] std::unique_ptr<fourfall::Game> view(int player) const override;
  [[nodiscard]] int player() const override { return state().player + 1; }
  [[nodiscard]] int turn() const override { return state().chance_due() ? kChanceTurn : player(); }
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::vector<int> legal_actions() const override;
  [[nodiscard]] std::string position() const override;
  [[nodiscard]] std::vector<std::pair<int, int>> winning_cells() const override;
  [[nodiscard]] Snapshot snapshot() const override;
  [[nodiscard]] std::string mirrored_position() const override;
  [[nodiscard]] std::vector<int> winning_actions() const override;
  [[nodiscard]] MoveDetails describe(int action) const override;
  [[nodiscard]] int action_count() const override { return rules_->actions.count(); }
  [[nodiscard]] std::string token(int action) const override {
    return token_of(rules_->tiles, move_at(action));
  }
  [[nodiscard]] int read_move(std::string_view& word, bool zero_based) const override;
  [[nodiscard]] bool is_chance(int action) const override { return move_at(action).is_chance(); }
  [[nodiscard]] bool has_hidden_tiles() const override { return state().hidden_count() > 0; }
  [[nodiscard]] std::vector<int> hidden_players() const override;
  void play_seen(int action) override;
  void play_written(int action) override;
  void play_list(const std::function<void(fourfall::Game&)>& play_all) override;
  void play_unseen_events() override;

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const State& state() const { return states_.back(); }

  // The state before each move of the history, and then the present one.
  [[nodiscard]] std::span<const State> states() const { return states_; }
  [[nodiscard]] Move move_at(int action) const { return rules_->actions.move_at(action); }

 private:
  // How much of a hand is known. Only a position given as text can make one mixed.
  enum class Hand : std::uint8_t { kNotDealt, kKnown, kMixed, kHidden };

  void push(int action) override;
  void pop() override;
  // Plays a move, masked or not, that is known to be possible.
  void append(Move move);
  [[nodiscard]] std::optional<int> chance_event(Random& random) const override;
  void start_from(const State& start);
  [[nodiscard]] bool could_be_seen(Move move) const;
  [[nodiscard]] std::string why_illegal(Move move) const;
  [[nodiscard]] std::string why_illegal_event(Move move) const;

  [[nodiscard]] Hand hand_of(int owner) const;
  [[nodiscard]] std::vector<Move> possible_moves() const;
  [[nodiscard]] std::vector<Move> choices_of_hidden_hand() const;
  [[nodiscard]] std::optional<Move> unseen_event() const;
  void finish_deal_unseen();
  void play_from_later_seat(const std::function<void(fourfall::Game&)>& play_all,
                            InputError furthest);

  std::shared_ptr<const Rules> rules_;
  std::vector<State> states_;
  // How many of the last moves `play_unseen_events` supplied. They may still be written out.
  int unconfirmed_ = 0;
  // How many moves came before the list of moves that is being played.
  std::size_t list_start_ = 0;
  // Whether that list took the one known hand for the first player's.
  bool seat_was_assumed_ = false;
};

}  // namespace fourfall::quatro
