// A game in progress, with its history. This is the checked, convenient face of the rules; the
// searches work on the bare states behind it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/random.hpp"
#include "games/snapshot.hpp"
#include "games/variant.hpp"

namespace fourfall {

inline constexpr int kChanceTurn = 0;
inline constexpr int kNobody = 0;
inline constexpr std::size_t kMaxGameMoves = 1'000'000;

struct Outcome {
  int winner;  // a player's number, or kNobody
  std::string_view reason;
};

class Game {
 public:
  // A move that has been played.
  struct Step {
    std::int32_t round;  // from 1; a new one starts whenever the turn comes back to player 1
    std::int16_t action;
    std::int8_t turn;    // who played it, or kChanceTurn
    std::int8_t player;  // whose turn it was part of
  };

  virtual ~Game() = default;
  Game& operator=(const Game&) = delete;

  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;

  // The game as `player`, from 1, may know it.
  [[nodiscard]] virtual std::unique_ptr<Game> view(int /*player*/) const { return clone(); }
  [[nodiscard]] virtual bool has_hidden_tiles() const { return false; }
  // The players, from 1, whose hands are hidden, as in a game recorded from one seat.
  [[nodiscard]] virtual std::vector<int> hidden_players() const { return {}; }

  // The player whose turn it is, from 1, even while a chance event is due.
  [[nodiscard]] virtual int player() const = 0;
  [[nodiscard]] virtual int turn() const { return player(); }
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;
  [[nodiscard]] virtual std::vector<int> legal_actions() const = 0;
  [[nodiscard]] virtual std::string position() const = 0;

  [[nodiscard]] virtual Snapshot snapshot() const = 0;

  // The position text of the mirror image, which is a position of `variant().mirrored()`.
  [[nodiscard]] virtual std::string mirrored_position() const = 0;

  // The actions that win, or after which the same player can still win within this turn.
  [[nodiscard]] virtual std::vector<int> winning_actions() const = 0;

  // The column and row, from 0, of each cell in the line that ended the game.
  [[nodiscard]] virtual std::vector<std::pair<int, int>> winning_cells() const = 0;

  [[nodiscard]] virtual int action_count() const = 0;
  [[nodiscard]] virtual std::string token(int action) const = 0;

  [[nodiscard]] virtual MoveDetails describe(int action) const = 0;

  // Takes one move off the front of `word`, which holds no separator. Throws, with the bad move
  // taken off, if it is malformed or names something that the variant lacks.
  [[nodiscard]] virtual int read_move(std::string_view& word, bool zero_based) const = 0;

  [[nodiscard]] virtual bool is_chance(int /*action*/) const { return false; }

  // Throws an illegal-move error that gives the cause, and then changes nothing.
  void play(int action);

  // As `play`, for an action from the history of a view.
  virtual void play_seen(int action) { play(action); }

  // As `play`, for a move from `read_move`. It may be masked, or follow events that were left out.
  virtual void play_written(int action) { play(action); }
  // Plays a list of written moves through `play_all`, which a game may try from each seat in turn.
  virtual void play_list(const std::function<void(Game&)>& play_all) { play_all(*this); }
  // Plays, as masked moves, the chance events that are due for hidden hands.
  virtual void play_unseen_events() {}

  // With a seed, plays the chance events that are due. Each depends only on the seed and on its
  // place in the history, so taking moves back also takes the generator back.
  void play_chance_events();

  void set_seed(std::optional<Bits64> seed) { seed_ = seed; }
  [[nodiscard]] std::optional<Bits64> seed() const { return seed_; }

  // Takes moves back until `length` remain.
  void rewind(std::size_t length);

  [[nodiscard]] const Variant& variant() const { return *variant_; }
  [[nodiscard]] const std::shared_ptr<const Variant>& shared_variant() const { return variant_; }
  [[nodiscard]] const std::vector<Step>& history() const { return history_; }

  // Empty if the game began in the usual way.
  [[nodiscard]] const std::string& start_position() const { return start_position_; }

 protected:
  static constexpr std::size_t kUsualLength = 24;  // small enough for the allocator's quick path

  explicit Game(std::shared_ptr<const Variant> variant) : variant_(std::move(variant)) {
    history_.reserve(kUsualLength);
  }
  Game(const Game&) = default;

  void set_start_position(std::string position) { start_position_ = std::move(position); }
  [[nodiscard]] Step step_for(int action) const;
  void record(Step step) { history_.push_back(step); }

 private:
  // `action` is in range and the game is not over, but the move may be illegal.
  virtual void push(int action) = 0;
  virtual void pop() = 0;
  [[nodiscard]] virtual std::optional<int> chance_event(Random& /*random*/) const {
    return std::nullopt;
  }

  std::shared_ptr<const Variant> variant_;
  std::vector<Step> history_;
  std::string start_position_;
  std::optional<Bits64> seed_;
};

}  // namespace fourfall
