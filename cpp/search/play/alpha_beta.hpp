// Advice for disc positions that could not be proven in time.
#pragma once

#include <vector>

#include "games/disc/rules.hpp"
#include "search/runtime/budget.hpp"

namespace fourfall::play {

struct Guess {
  int action;
  double points;  // expected, for the player to move
};

// Every legal move, best first, from an alpha-beta search that deepens until the counter runs out.
// Unless `each_move`, only the first guess's points mean anything. It always looks two moves
// ahead, whatever the counter says. The game must not be over.
std::vector<Guess> look_ahead(const Variant& variant, const disc::AnyState& state, bool each_move,
                              NodeCounter& counter);

}  // namespace fourfall::play
