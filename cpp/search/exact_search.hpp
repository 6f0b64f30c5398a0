// An exact solver for one disc variant, with the table that it keeps between positions. Any number
// of threads may use it at once, on the same position or on different ones.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/disc/position.hpp"
#include "games/variant.hpp"
#include "search/evaluation.hpp"

namespace fourfall {

struct Proof {
  Evaluation found;  // `action` is set only with `exact`
  int floor = 0;     // the least value that is proven, in the engine's own units
};

class ExactSearch {
 public:
  ExactSearch() = default;
  ExactSearch(const ExactSearch&) = delete;
  ExactSearch& operator=(const ExactSearch&) = delete;
  virtual ~ExactSearch() = default;

  // Proves as much as the counter allows. The game must not be over.
  virtual Proof prove(const disc::Position& position, const Request& request, bool with_action,
                      NodeCounter& counter, ThreadRole role) = 0;

  // Every action that achieves the position's exact `score`. Nothing if the counter runs out, or if
  // the game has no scores.
  virtual std::optional<std::vector<int>> best_actions(const disc::Position& /*position*/,
                                                       int /*score*/, const Request& /*request*/,
                                                       NodeCounter& /*counter*/,
                                                       ThreadRole /*role*/) {
    return std::nullopt;
  }

  // Any action that secures the `floor` of an unfinished proof.
  virtual std::optional<int> securing_action(const disc::Position& position, int floor,
                                             NodeCounter& counter) = 0;

  // Whether `player`, from 0, is already proven to win. It only looks in the tables and the book.
  virtual bool known_to_win(const disc::Position& position, int player, const Request& request,
                            NodeCounter& counter) = 0;
};

// For variants with drops only.
std::unique_ptr<ExactSearch> make_drop_search(const Variant& variant, std::size_t memory_bytes);

// For variants in which discs move or a turn holds several moves.
std::unique_ptr<ExactSearch> make_general_search(const Variant& variant, std::size_t memory_bytes);

}  // namespace fourfall
