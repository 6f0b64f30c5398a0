// Iterative-deepening alpha-beta with a heuristic evaluation. It gives advice and estimates for
// disc positions that could not be proven in time, and never decides a value.
#pragma once

#include <span>
#include <vector>

#include "games/disc/position.hpp"
#include "games/variant.hpp"
#include "search/runtime/budget.hpp"

namespace fourfall::play {

struct Guess {
  int action;
  double points;  // expected, for the player to move
};

// The given legal actions, best first, from an alpha-beta search that deepens until the counter
// runs out. Unless `each_move`, only the first guess's points mean anything. It always looks two
// moves ahead, whatever the counter says. The game must not be over.
std::vector<Guess> look_ahead(const Variant& variant, const disc::Position& position,
                              std::span<const int> actions, bool each_move, NodeCounter& counter);

}  // namespace fourfall::play
