// Values in the general search, and what is known of them without search.
//
// Positions may repeat here, so "this is a draw" may hold on one path and not on another. But "the
// attacker can force a win within d moves" is true or false on every path. A value is therefore the
// attacker's distance to a forced win, counted down from kWon, or kNever.
#pragma once

#include <algorithm>

#include "games/disc/hints.hpp"
#include "search/table/access.hpp"

namespace fourfall::general {

inline constexpr int kWon = 126;
inline constexpr int kNever = -126;
inline constexpr int kTooFar = kNever + 1;  // as an upper bound: not within reach of any target

constexpr int value_at(int distance) { return std::max(kWon - distance, kTooFar); }
constexpr int distance_of(int value) { return kWon - value; }
constexpr int moves_earlier(int value, int moves) {
  return value == kNever ? kNever : std::max(value - moves, kTooFar);
}

// The range of the attacker's value that follows from the rules and their hints alone. It is a real
// call, since a copy at each use would slow the build.
template <disc::GameRules R>
FOURFALL_NOINLINE Range static_range(const R& rules, const typename R::State& state, int attacker) {
  const bool attacking = state.mover == attacker;
  if (state.status != disc::Status::kOpen) {
    const int value =
        state.status == (attacking ? disc::Status::kWon : disc::Status::kLost) ? kWon : kNever;
    return {value, value};
  }
  if (const int moves = disc::call_quick_win(rules, state)) {
    const int value = attacking ? value_at(moves) : kNever;
    return {value, value};
  }
  const int fewest = disc::fewest_moves_to_win(rules, state, attacker);
  return {kNever, fewest == disc::kNeverWins ? kNever : value_at(fewest)};
}

}  // namespace fourfall::general
