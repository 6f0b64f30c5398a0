// An exact solver for one disc variant, with the table that it keeps between positions. Any number
// of threads may use it at once, on the same position or on different ones.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/disc/rules.hpp"
#include "search/evaluation.hpp"

namespace fourfall {

struct Proof {
  Evaluation found;  // `action` is set only with `exact`
  int floor = 0;     // the least value that is proven, in the engine's own units
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Proves as much as the meter allows. The game must not be over.
  virtual Proof prove(const disc::AnyState& state, const Request& request, bool with_action,
                      Meter& meter, Role role) = 0;

  // Every action that achieves the position's exact `score`. Nothing if the meter runs out, or if
  // the game has no scores.
  virtual std::optional<std::vector<int>> best_actions(const disc::AnyState& /*state*/,
                                                       int /*score*/, const Request& /*request*/,
                                                       Meter& /*meter*/, Role /*role*/) {
    return std::nullopt;
  }

  // Any action that secures the `floor` of an unfinished proof.
  virtual std::optional<int> securing_action(const disc::AnyState& state, int floor,
                                             Meter& meter) = 0;
};

// For variants with drops only.
std::unique_ptr<Engine> make_drop_engine(const Variant& variant, std::size_t memory_bytes);

// For variants in which discs move or a turn holds several moves.
std::unique_ptr<Engine> make_moving_engine(const Variant& variant, std::size_t memory_bytes);

}  // namespace fourfall
