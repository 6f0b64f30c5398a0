// Taking a bottom disc out, which several games do.
#pragma once

#include "board/lines.hpp"
#include "games/disc/state.hpp"

namespace fourfall::disc {

// `discs` after the bottom cell of each column in `columns` is emptied and the rest fall by one.
template <class Bits>
FOURFALL_INLINE Bits fallen(Bits discs, Bits columns) {
  return (discs & ~columns) | (((discs & columns) >> 1) & columns);
}

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE void pop_out(const G& geometry, State<Bits>& state, Bits bottom_cell) {
  const Bits column = (bottom_cell << geometry.rows) - bottom_cell;
  state.own = fallen(state.own, column);
  state.enemy = fallen(state.enemy, column);
}

// Whether `find` gives any bit for one of `cells`. It takes lanes of single cells, and must give
// nothing for a spare lane, which is empty.
template <class Bits, class Find>
FOURFALL_INLINE bool any_lane(Bits cells, Find find) {
  constexpr unsigned kAllLanes = (1U << LaneTraits<Bits>::kCount) - 1;
  while (cells) {
    if (zero_lanes(find(deal_bits(cells))) != kAllLanes) return true;
  }
  return false;
}

// Whether one of `cells`, each in another column, gives a line. `change` takes lanes of whole
// columns, and gives the discs after a move in each. The discs as they stand hold no line.
template <class G, class Change, class Bits = typename G::Bits>
FOURFALL_INLINE bool any_gives_line(const G& geometry, Bits cells, Change change) {
  return any_lane(cells, [&](Lanes<Bits> cell) FOURFALL_INLINE_LAMBDA {
    return line_starts(geometry, change(marked_columns(geometry, cell)));
  });
}

// Whether popping one of the bottom cells `pops` lets `discs` fall into a line.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE bool pop_gives_line(const G& geometry, Bits discs, Bits pops) {
  using Word = Lanes<Bits>;
  return any_gives_line(geometry, pops, [&](Word column) { return fallen(Word(discs), column); });
}

}  // namespace fourfall::disc
