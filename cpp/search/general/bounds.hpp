// Values in games where discs move, and what is known of them without search.
//
// Positions can repeat here, so "this is a draw" may hold on one path and not on another. But "the
// attacker can force a win within d moves" is true or false on every path. A value is therefore the
// attacker's distance to a forced win, counted down from kWon, or kNever.
#pragma once

#include <algorithm>

#include "games/disc/tactics.hpp"
#include "search/table/access.hpp"

namespace fourfall::general {

inline constexpr int kWon = 126;
inline constexpr int kNever = -126;
inline constexpr int kTooFar = kNever + 1;  // as an upper bound: not within reach of any target

constexpr int value_at(int distance) { return std::max(kWon - distance, kTooFar); }
constexpr int distance_of(int value) { return kWon - value; }
constexpr int one_move_earlier(int value) {
  return value == kNever ? kNever : std::max(value - 1, kTooFar);
}

// In Pop 10 each disc still to be kept takes a pop, and must be somewhere to be popped from.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int best_collect_value(const disc::Rules<G>& rules, const disc::State<Bits>& state,
                                       int attacker) {
  const int missing = rules.target - state.kept[attacker];
  const Bits discs = state.discs_of(attacker) & rules.geometry.cells;
  if (state.filling)
    return value_at(missing + count_bits(rules.geometry.cells & ~state.occupied()));
  const bool holds_one = state.mover == attacker && state.holding != disc::kNotHolding;
  if (count_bits(discs) + (holds_one ? 1 : 0) < missing) return kNever;
  if (state.mover != attacker) return value_at(missing + 1);
  // Without a disc to keep now, this turn ends and the defender has one, each of a move or more.
  const bool keeps_now = !holds_one && disc::keepable(rules.geometry, state.own);
  return value_at(missing + (keeps_now ? 0 : 2));
}

// The mover cannot win at once. Beyond that, the attacker's line takes a move of the attacker's,
// unless a full grid forces the defender to pop it into place.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int best_line_value(const disc::Rules<G>& rules, const disc::State<Bits>& state,
                                    int attacker) {
  const Bits empty = rules.geometry.cells & ~state.occupied();
  if (state.mover != attacker) return value_at(rules.popout && !empty ? 1 : 2);
  const bool two_moves_in_a_turn =
      (state.powers[attacker] &
       (disc::power_bit(disc::Kind::kDouble) | disc::power_bit(disc::Kind::kBomb))) != 0;
  return value_at(two_moves_in_a_turn || (rules.popout && !without_lowest(empty)) ? 2 : 3);
}

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE Range static_range(const disc::Rules<G>& rules, const disc::State<Bits>& state,
                                   int attacker) {
  const bool attacking = state.mover == attacker;
  if (state.status != disc::Status::kOpen) {
    const int value =
        state.status == (attacking ? disc::Status::kWon : disc::Status::kLost) ? kWon : kNever;
    return {value, value};
  }
  if (disc::wins_at_once(rules, state)) {
    const int value = attacking ? value_at(1) : kNever;
    return {value, value};
  }
  return {kNever, rules.pop10 ? best_collect_value(rules, state, attacker)
                              : best_line_value(rules, state, attacker)};
}

}  // namespace fourfall::general
