// Line detection on one bitboard, or on lanes of them.
//
// Boards move one cell at a time. A single longer shift could exceed the word on a tall grid.
#pragma once

#include <array>

#include "board/windows.hpp"

namespace fourfall {

// The distance in bits between neighbours: upwards, to the right, and along both diagonals.
template <class G>
constexpr std::array<int, 4> line_steps(const G& geometry) {
  return {1, geometry.stride, geometry.stride - 1, geometry.stride + 1};
}

// The first cell of each run of `connect` discs along `step`.
template <class G, class Word>
FOURFALL_INLINE Word line_starts(const G& geometry, Word discs, int step) {
  if constexpr (G::kConnect == 4) {
    const Word pairs = discs & (discs >> step);
    return pairs & (pairs >> (2 * step));
  } else {
    for (int length = 1; length < connect_of(geometry); ++length) discs = discs & (discs >> step);
    return discs;
  }
}

template <class G, class Word>
FOURFALL_INLINE Word line_starts(const G& geometry, Word discs) {
  const auto find = [&](auto part) FOURFALL_INLINE_LAMBDA {
    return line_starts(geometry, part, 1) | line_starts(geometry, part, geometry.stride) |
           line_starts(geometry, part, geometry.stride - 1) |
           line_starts(geometry, part, geometry.stride + 1);
  };
  return find_by_windows(geometry, discs, find);
}

template <class G>
FOURFALL_INLINE bool has_line(const G& geometry, typename G::Bits discs) {
  return static_cast<bool>(line_starts(geometry, discs));
}

// Every disc that is part of a line.
template <class G>
typename G::Bits discs_in_lines(const G& geometry, typename G::Bits discs) {
  typename G::Bits members{};
  for (const int step : line_steps(geometry)) {
    auto run = line_starts(geometry, discs, step);
    for (int length = 1; length < connect_of(geometry); ++length) run |= run << step;
    members |= run;
  }
  return members;
}

// The cells, taken or not, where one more disc would give a line along `step`.
template <class G, class Word>
FOURFALL_INLINE Word completions(const G& geometry, Word discs, int step) {
  if constexpr (G::kConnect == 4) {
    const Word one_before = discs << step;
    const Word one_after = discs >> step;
    const Word two_before = one_before & (discs << (2 * step));
    const Word two_after = one_after & (discs >> (2 * step));
    return (two_before & (one_after | (discs << (3 * step)))) |
           (two_after & (one_before | (discs >> (3 * step))));
  } else {
    // after[n] marks the cells followed by n + 1 discs.
    const int others = connect_of(geometry) - 1;
    std::array<Word, kMaxConnect> after;  // filled as far as it is read
    after[0] = discs >> step;
    for (int n = 1; n < others; ++n) after[n] = (after[n - 1] & discs) >> step;
    Word found = after[others - 1];
    Word before = discs << step;
    for (int n = others - 2; n >= 0; --n) {
      found = found | (before & after[n]);
      before = (before & discs) << step;
    }
    return found | before;
  }
}

// The empty cells where the owner of `discs` would complete a line, now or once they can be
// reached.
template <class G, class Word>
FOURFALL_INLINE Word threats(const G& geometry, Word discs, Word occupied) {
  const auto find = [&](auto part) FOURFALL_INLINE_LAMBDA {
    // Nothing lies above an empty cell, so a vertical line can only end there.
    const auto floor = part << 1;
    auto stacked = floor;
    for (int length = 2; length < connect_of(geometry); ++length) stacked = (stacked << 1) & floor;
    return stacked | completions(geometry, part, geometry.stride) |
           completions(geometry, part, geometry.stride - 1) |
           completions(geometry, part, geometry.stride + 1);
  };
  return find_by_windows(geometry, discs, find) & Word(geometry.cells) & ~occupied;
}

}  // namespace fourfall
