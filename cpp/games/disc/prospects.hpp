// Counts of the lines that a player may yet make. They feed guesses, never proofs.
#pragma once

#include <array>

#include "board/lines.hpp"

namespace fourfall::disc {

// The first cells of the lines along `step` and within `room` that lack no, at most one, and at
// most two of `discs`.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE std::array<Bits, 3> starts_by_lack(const G& geometry, Bits discs, Bits room,
                                                   int step) {
  Bits none = line_starts(geometry, room, step);
  Bits one = none;
  Bits two = none;
  for (int length = 0; length < connect_of(geometry); ++length, discs = discs >> step) {
    two = one | (two & discs);
    one = none | (one & discs);
    none &= discs;
  }
  return {none, one, two};
}

// Counts the lines that `discs` can still complete within `room`, more so those nearly done.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int line_prospects(const G& geometry, Bits discs, Bits room) {
  constexpr int kOpenLine = 1;
  constexpr int kTwoShort = 4;
  constexpr int kOneShort = 8;
  int total = 0;
  for (const int step : line_steps(geometry)) {
    const auto [none, one, two] = starts_by_lack(geometry, discs, room, step);
    total += kOpenLine * count_bits(line_starts(geometry, room, step));
    // A stack is easily capped, so it counts half.
    total += ((kTwoShort * count_bits(two)) + (kOneShort * count_bits(one))) / (step == 1 ? 2 : 1);
  }
  return total;
}

// How much nearer to lines `own` is than `enemy`. Without spare moves, a threat matters most on
// the rows that come to its owner as the grid fills up (zugzwang).
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int line_advantage(const G& geometry, Bits own, Bits enemy, bool zugzwang) {
  constexpr int kThreat = 20;
  constexpr int kWellPlacedThreat = 50;
  const Bits empty = geometry.cells & ~(own | enemy);
  const Bits own_threats = threats(geometry, own, own | enemy);
  const Bits enemy_threats = threats(geometry, enemy, own | enemy);
  int value = line_prospects(geometry, own, own | empty) -
              line_prospects(geometry, enemy, enemy | empty) +
              (kThreat * (count_bits(own_threats) - count_bits(enemy_threats)));
  if (zugzwang) {
    const Bits own_rows = count_bits(empty) % 2 != 0 ? geometry.top_parity : ~geometry.top_parity;
    value += kWellPlacedThreat *
             (count_bits(own_threats & own_rows & up_to_lowest(geometry, enemy_threats)) -
              count_bits(enemy_threats & ~own_rows & up_to_lowest(geometry, own_threats)));
  }
  return value;
}

}  // namespace fourfall::disc
