// The rule part for taking a bottom disc out, which PopOut, the bomb and Pop 10 all use.
#pragma once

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

}  // namespace fourfall::disc
