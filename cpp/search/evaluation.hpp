// What a solver is asked, and what it answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "search/runtime/budget.hpp"

namespace fourfall {

namespace book {
class Book;
}

namespace network {
struct CostNetwork;
struct LineNetwork;
struct ValueNetwork;
}  // namespace network

class Watch;

enum class Result : std::int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

constexpr Result result_of_sign(int value) { return static_cast<Result>(std::clamp(value, -1, 1)); }
constexpr Result opposite(Result result) { return static_cast<Result>(-static_cast<int>(result)); }
constexpr double points(Result result) { return (static_cast<int>(result) + 1) / 2.0; }

struct Request {
  Limit limit;             // for each position
  bool weak = false;       // the result alone
  bool each_move = false;  // an evaluation of every legal move instead of one of the position
  bool advice = true;      // a best move, and an estimate of whatever stays unproven
  std::uint64_t seed = 0;  // for searches that sample

  // The solver's count of stops when the caller began to prepare this call. Any since apply to it.
  std::optional<std::uint64_t> stops;

  std::shared_ptr<const book::Book> book;  // must be for the variant of the positions

  // With `each_move`, an action for each position. Moves that are neither this one nor among the
  // best may then be left out.
  std::vector<int> played;

  // Says that similar positions have just been solved, which makes a full search cheaper.
  bool among_neighbours = false;

  // All steer the proofs, and the last also guides the search for play. Each may be missing, and
  // must otherwise be for the grid of the positions.
  std::shared_ptr<const network::CostNetwork> cost_network{};
  std::shared_ptr<const network::LineNetwork> line_network{};
  std::shared_ptr<const network::ValueNetwork> value_network{};

  std::shared_ptr<Watch> watch{};  // told how the search goes, if there is one

  // In a game with scores, asks only whether the score is at least this. The answer's score is then
  // a lower bound that reaches it, which the action secures, or an upper bound that does not. If
  // the limit comes first there is no score, and the action is the one that was being searched.
  std::optional<int> at_least{};
};

// Seen from the player to move. Everything but the estimate, its margin and the actions is
// proven.
struct Evaluation {
  Result lower = Result::kLoss;
  Result upper = Result::kWin;
  std::optional<int> distance;
  std::optional<int> score;
  std::optional<int> action;
  bool exact = false;
  double estimate = 0.5;
  std::uint64_t nodes = 0;
  std::optional<int> follow_up;  // the same player's next action, if `action` is chosen with one
  double margin = 0;  // how far the estimate may be off, in points; 0 once the result is proven

  [[nodiscard]] bool result_proven() const { return lower == upper; }

  // Keeps a guess within the bounds, and short of certainty.
  void set_estimate(double guess, double guess_margin = 0) {
    constexpr double kDoubt = 0.001;
    estimate = result_proven() ? points(lower)
                               : std::clamp(guess, points(lower) + kDoubt, points(upper) - kDoubt);
    margin = result_proven() ? 0 : guess_margin;
  }

  static Evaluation proven(Result result, std::optional<int> distance) {
    return {.lower = result,
            .upper = result,
            .distance = result == Result::kDraw ? std::nullopt : distance,
            .score = {},
            .action = {},
            .exact = true,
            .estimate = points(result)};
  }
};

}  // namespace fourfall
