// A game of Quatro in progress, or one player's view of it.
#pragma once

#include <span>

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
  [[nodiscard]] int action_count() const override { return rules_->actions.count(); }
  [[nodiscard]] std::string token(int action) const override {
    return token_of(rules_->tiles, move_at(action));
  }
  [[nodiscard]] int read_move(std::string_view& word, bool zero_based) const override;
  [[nodiscard]] bool is_chance(int action) const override { return move_at(action).is_chance(); }
  [[nodiscard]] bool has_hidden_tiles() const override { return state().hidden_count() > 0; }
  void play_seen(int action) override;

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const State& state() const { return states_.back(); }

  // The state before each move of the history, and then the present one.
  [[nodiscard]] std::span<const State> states() const { return states_; }
  [[nodiscard]] Move move_at(int action) const { return rules_->actions.move_at(action); }

 private:
  void push(int action) override;
  void pop() override { states_.pop_back(); }
  [[nodiscard]] std::optional<int> chance_event(Random& random) const override;
  void start_from(const State& start);
  [[nodiscard]] bool could_be_seen(Move move) const;
  [[nodiscard]] std::string why_illegal(Move move) const;

  std::shared_ptr<const Rules> rules_;
  std::vector<State> states_;
};

}  // namespace fourfall::quatro
