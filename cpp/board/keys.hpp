// Exact keys for the discs on a grid.
#pragma once

#include <utility>

#include "board/geometry.hpp"

namespace fourfall {

// One key for each arrangement: a column of height h with the mover's discs d adds up to
// 2^h - 1 + d, and those ranges do not overlap.
// With `fold`, an arrangement and its mirror image share the smaller of their keys.
template <class G, class Word>
FOURFALL_INLINE Word discs_key(const G& geometry, Word own, Word occupied, bool fold) {
  const Word cells(geometry.cells);
  Word key = (own & cells) + (occupied & cells);
  if (fold) key = smaller_of(key, mirrored(geometry, key));
  return key >> geometry.origin;
}

// The playable cells that hold discs in the arrangement with this key, and the mover's among them.
template <class G, class Bits = typename G::Bits>
std::pair<Bits, Bits> discs_of_key(const G& geometry, Bits key) {
  // One more in each column leaves the mover's discs under a single bit at the column's height.
  const Bits marked = (key << geometry.origin) + geometry.bottom;
  Bits occupied{};
  for (int row = 0; row < geometry.rows; ++row)
    occupied = ((marked | occupied) >> 1) & geometry.cells;
  return {marked & occupied, occupied};
}

}  // namespace fourfall
