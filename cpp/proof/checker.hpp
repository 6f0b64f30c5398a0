// Checks a proof: a strategy that is claimed to win a disc game against every defence.
//
// It uses the rules alone: the legal moves, the state after a move, and who has won. No search,
// table or shortcut takes part, so a fault in the solver cannot make a false proof pass.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/disc/game.hpp"

namespace fourfall::proof {

// Why a proof does not hold, or cannot be made.
class ProofError : public std::invalid_argument {
 public:
  explicit ProofError(const std::string& cause, std::string at_position = {},
                      std::size_t at_line = 0)
      : std::invalid_argument(cause), position(std::move(at_position)), line(at_line) {}

  std::string position;  // the one that fails, if any
  std::size_t line;      // of the file, or 0
};

// A value for each of some states, which are compared whole: the hash only finds the bucket.
struct StateHash {
  std::size_t operator()(const disc::AnyState& state) const noexcept { return state.hash(); }
};
template <class Value>
using StateMap = std::unordered_map<disc::AnyState, Value, StateHash>;

// What a proof that holds has shown.
struct Verdict {
  std::size_t positions = 0;  // those with the winner to move that play can reach
  std::size_t longest = 0;    // the most moves, by both players, that a game can last
};

class Checker {
 public:
  // The claim is that `winner`, from 0, wins from where `start` stands, whatever its history.
  // Memory is bounded by refusing to hold more than `most_states`, of both players together.
  Checker(const disc::Game& start, int winner, std::size_t most_states);

  // Adds the winner's move in one position. `line` is its number in the file, from 1.
  void add(std::size_t line, const std::string& position, const std::string& token);
  void add(std::size_t line, const disc::AnyState& state, int action);

  // Plays the strategy against every reply, and throws at the first position that fails. It calls
  // `check_in` often, which may end it by throwing. A checker is used once.
  Verdict check(const std::function<void()>& check_in);

 private:
  enum class Mark : std::uint8_t { kUnseen, kOnPath, kWon };

  struct Node {
    std::size_t line = 0;       // where the winner moves: the line that gives the move
    std::uint32_t longest = 0;  // the most moves from here to the end
    disc::Move move{};          // where the winner moves
    Mark mark = Mark::kUnseen;
  };

  // A position on the path from the start.
  struct Step {
    disc::AnyState state;
    Node* node;
    std::vector<disc::Move> moves;  // all that must be tried here
    std::size_t tried = 0;
  };

  Node& node_for(const disc::AnyState& state);
  void enter(const disc::AnyState& state);
  void note_win(std::size_t moves_to_end);
  [[noreturn]] void fail_on_path(const disc::AnyState& state, const std::string& fault) const;
  [[nodiscard]] std::string text_of(const disc::AnyState& state) const;

  disc::Game start_;
  const disc::AnyRules& rules_ = start_.rules();
  disc::Actions actions_;
  int winner_;
  std::size_t most_states_;
  std::unordered_map<std::string, int> action_of_token_;
  StateMap<Node> nodes_;
  std::vector<Step> path_;
  Verdict verdict_;
};

}  // namespace fourfall::proof
