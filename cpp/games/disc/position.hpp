// A state of a disc game, with what the game's history means for the moves to come.
#pragma once

#include <algorithm>
#include <vector>

#include "games/disc/state.hpp"

namespace fourfall::disc {

struct Position {
  AnyState state;

  // The states that have stood twice, so that a move into one draws: sorted, and all of the same
  // stage as `state`. No other history changes a value, because a winner who takes the shortest
  // way never comes back to a state.
  std::vector<AnyState> drawing_states{};
  std::uint32_t one_way_fields = 0;  // the variant's, which tell the stages apart

  // The position after a move that leads to `next`.
  [[nodiscard]] Position followed_by(AnyState next) const {
    if (next.status != Status::kOpen || !state.same_stage(next, one_way_fields)) return {next};
    if (!std::binary_search(drawing_states.begin(), drawing_states.end(), next))
      return {next, drawing_states, one_way_fields};
    next.status = Status::kDrawn;
    return {next};
  }

  friend bool operator==(const Position& a, const Position& b) {
    return a.state == b.state && a.drawing_states == b.drawing_states;
  }
};

}  // namespace fourfall::disc
