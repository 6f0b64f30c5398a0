// Whether the player to move can win at once, found without playing each move.
#pragma once

#include "games/disc/rules.hpp"

namespace fourfall::disc {

// Whether one of `cells`, each in another column, gives a line when passed through `change`.
template <class G, class Change, class Bits = typename G::Bits>
FOURFALL_INLINE bool any_gives_line(const G& geometry, Bits cells, Change change) {
  constexpr unsigned kAllLanes = (1U << LaneTraits<Bits>::kCount) - 1;
  while (cells) {
    // A spare lane changes nothing, and the discs as they stand hold no line.
    if (zero_lanes(line_starts(geometry, change(marked_columns(geometry, deal_bits(cells))))) !=
        kAllLanes)
      return true;
  }
  return false;
}

// The game must not be over.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE bool wins_at_once(const Rules<G>& rules, const State<Bits>& state) {
  using Word = Lanes<Bits>;
  const G& geometry = rules.geometry;
  if (rules.pop10) {
    return state.kept[state.mover] + 1 == rules.target && state.holding == kNotHolding &&
           !state.filling && keepable(geometry, state.own);
  }
  const Word own(state.own);
  const auto popped = [&](Word column) { return fallen(own, column); };
  if (state.pending == Kind::kWall) return false;
  if (state.pending == Kind::kBomb)
    return any_gives_line(geometry, state.enemy & geometry.bottom, popped);

  const Bits landing = landing_cells(geometry, state.occupied());
  if (landing & threats(geometry, state.own, state.occupied())) return true;
  if (state.follow_up_due()) return false;
  if (rules.popout && any_gives_line(geometry, state.own & geometry.bottom, popped)) return true;
  return (state.powers[state.mover] & power_bit(Kind::kAnvil)) != 0 &&
         any_gives_line(geometry, landing, [&](Word column) {
           return (own & ~column) | (column & Word(geometry.bottom));
         });
}

}  // namespace fourfall::disc
