// Lines on 128 bits, found in two 64-bit windows that overlap: bits 0 to 63, and bits 28 to 91.
// On grids such as 8x8 and 9x9, every line of four lies whole in one of them. A shift within a
// window takes one instruction, where one that carries bits from word to word takes four.
#pragma once

#include "board/geometry.hpp"

namespace fourfall {

inline constexpr int kUpperWindow = 28;

// Whether the windows cover the grid, and a line that starts under the upper ends in the lower.
template <class G>
constexpr bool fits_in_windows(const G& geometry) {
  return (2 * geometry.origin) + (geometry.columns * geometry.stride) <= kUpperWindow + 64 &&
         kUpperWindow + (3 * (geometry.stride + 1)) <= 64;
}

// The same as `find(discs)`, for a `find` that marks cells of lines, judging each line by itself.
template <class G, class Word, class Finder>
FOURFALL_INLINE Word find_by_windows(const G& geometry, Word discs, Finder find) {
  if constexpr (G::kConnect == 4 && std::is_same_v<typename G::Bits, Bits128>) {
    if (fits_in_windows(geometry)) [[likely]] {
      const auto upper = find((discs >> kUpperWindow).low);
      return {find(discs.low) | (upper << kUpperWindow), upper >> (64 - kUpperWindow)};
    }
  }
  return find(discs);
}

}  // namespace fourfall
