// The rule part for Power Up: four single-use discs, three of which earn a follow-up.
#pragma once

#include "board/lines.hpp"
#include "games/disc/state.hpp"

namespace fourfall::disc {

// Adds the power discs to the moves that open a turn.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE void add_power_moves(const G& geometry, const State<Bits>& state,
                                     MoveSet<Bits>& moves) {
  const std::uint8_t unused = state.powers[state.mover];
  moves.powers = unused & ~power_bit(Kind::kWall);
  if (moves.powers != unused)
    moves.walls = moves.drops & ~threats(geometry, state.own, state.occupied());
}

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE MoveSet<Bits> follow_up_moves(const G& geometry, const State<Bits>& state) {
  MoveSet<Bits> moves{.pass = true};
  if (state.pending == Kind::kBomb) {
    moves.pops = state.enemy & geometry.bottom;
  } else {
    moves.drops = landing_cells(geometry, state.occupied());
    if (state.pending == Kind::kWall)
      moves.drops &= ~threats(geometry, state.own, state.occupied());
  }
  return moves;
}

// Puts a power disc in the grid, and returns whether it earns a follow-up.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE bool drop_power(const G& geometry, State<Bits>& state, Kind power, Bits landing) {
  state.powers[state.mover] &= ~power_bit(power);
  if (power != Kind::kAnvil) {
    state.own |= landing;
    return true;
  }
  const Bits column = marked_columns(geometry, landing);
  state.own = (state.own & ~column) | (column & geometry.bottom);
  state.enemy &= ~column;
  return false;
}

}  // namespace fourfall::disc
