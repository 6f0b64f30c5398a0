// The rule part for Pop 10: fill the grid, then collect discs by popping them out of lines.
#pragma once

#include "board/lines.hpp"
#include "games/disc/pop.hpp"

namespace fourfall::disc {

// Those of the `landing` cells that are in the lowest row that has any.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE Bits lowest_row_of(const G& geometry, Bits landing) {
  Bits row = geometry.bottom;
  while (landing && !(landing & row)) row = row << 1;
  return landing & row;
}

// The bottom discs that their owner would keep on popping them.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE Bits keepable(const G& geometry, Bits discs) {
  // A rising line meets the bottom row with its first disc, and a falling one with its last.
  Bits level = line_starts(geometry, discs, geometry.stride);
  Bits falling = line_starts(geometry, discs, geometry.stride - 1);
  for (int length = 1; length < connect_of(geometry); ++length) {
    level |= level << geometry.stride;
    falling = falling << (geometry.stride - 1);
  }
  return geometry.bottom & (level | falling | line_starts(geometry, discs, 1) |
                            line_starts(geometry, discs, geometry.stride + 1));
}

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE MoveSet<Bits> collect_moves(const G& geometry, const State<Bits>& state) {
  if (state.holding != kNotHolding) {
    const Bits landing = landing_cells(geometry, state.occupied());
    const Bits elsewhere = landing & ~column_cells(geometry, state.holding);
    return {.drops = elsewhere ? elsewhere : landing};
  }
  if (state.filling)
    return {.drops = lowest_row_of(geometry, landing_cells(geometry, state.occupied()))};
  const Bits pops = state.own & geometry.bottom;
  return {.pops = pops, .pass = !pops};
}

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE void play_collect(const G& geometry, int target, State<Bits>& state, Move move) {
  const Bits cell = single_bit<Bits>(move.bit);
  if (move.kind == Kind::kPop) {
    const bool keeps = static_cast<bool>(cell & keepable(geometry, state.own));
    pop_out(geometry, state, cell);
    if (!keeps) {
      state.holding = static_cast<std::uint8_t>(count_bits(geometry.bottom & (cell - Bits{1})));
    } else if (++state.kept[state.mover] == target) {
      state.finish(Status::kLost);
    }
    return;
  }
  if (move.kind == Kind::kDrop) {
    state.own |= cell;
    state.holding = kNotHolding;
    state.filling = state.filling && static_cast<bool>(geometry.cells & ~state.occupied());
  }
  state.pass_turn();
}

}  // namespace fourfall::disc
