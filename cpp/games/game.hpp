// A game in progress, with its history. This is the checked, convenient face of the rules; the
// searches work on the bare states behind it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

  // The player whose turn it is, from 1, even while a chance event is due.
  [[nodiscard]] virtual int player() const = 0;
  [[nodiscard]] virtual int turn() const { return player(); }
  [[nodiscard]] virtual std::optional<Outcome> outcome() const = 0;
  [[nodiscard]] virtual std::vector<int> legal_actions() const = 0;
  [[nodiscard]] virtual std::string position() const = 0;

  // The column and row, from 0, of each cell in a winning line.
  [[nodiscard]] virtual std::vector<std::pair<int, int>> winning_cells() const = 0;

  [[nodiscard]] virtual int action_count() const = 0;
  [[nodiscard]] virtual std::string token(int action) const = 0;

  // Takes one move off the front of `word`, which holds no separator. Throws, with the bad move
  // taken off, if it is malformed or names something that the variant lacks.
  [[nodiscard]] virtual int read_move(std::string_view& word, bool zero_based) const = 0;

  // Throws an illegal-move error that gives the cause, and then changes nothing.
  void play(int action);

  // Takes moves back until `length` remain.
  void rewind(std::size_t length);

  [[nodiscard]] const Variant& variant() const { return *variant_; }
  [[nodiscard]] const std::vector<Step>& history() const { return history_; }

  // Empty if the game began in the usual way.
  [[nodiscard]] const std::string& start_position() const { return start_position_; }

 protected:
  explicit Game(std::shared_ptr<const Variant> variant) : variant_(std::move(variant)) {}
  Game(const Game&) = default;

  void set_start_position(std::string position) { start_position_ = std::move(position); }

 private:
  // `action` is in range and the game is not over, but the move may be illegal.
  virtual void push(int action) = 0;
  virtual void pop() = 0;

  std::shared_ptr<const Variant> variant_;
  std::vector<Step> history_;
  std::string start_position_;
};

}  // namespace fourfall
