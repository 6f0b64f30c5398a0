// The seven trays: what fits where, and whether they hold a line.
#pragma once

#include <array>
#include <cassert>
#include <utility>

#include "games/quatro/tile_set.hpp"

namespace fourfall::quatro {

inline constexpr int kTrays = 7;
inline constexpr int kTrayRows = 6;
inline constexpr int kLine = 4;
inline constexpr int kWindows = kTrays - kLine + 1;  // a window is four adjacent trays

// The placed tiles, held twice: as bitboards, to find lines and fits, and by their indices.
struct Grid {
  std::array<Slice, kTrays> slices{};
  std::array<std::array<std::uint8_t, kTrayRows>, kTrays> tiles{};  // indices, from the bottom
  std::array<std::uint8_t, kTrays> heights{};

  // Puts a tile on top of a tray, without its action.
  FOURFALL_INLINE void stack(const TileSet& set, int tray, int tile_index) {
    assert(heights[tray] < kTrayRows);
    slices[tray] |= set.kind(set.kind_of(tile_index)).bottom << heights[tray];
    tiles[tray][heights[tray]++] = static_cast<std::uint8_t>(tile_index);
  }

  // Takes a tray's bottom tile out and returns it. The rest fall by one.
  FOURFALL_INLINE Tiles eject_bottom(int tray) {
    assert(heights[tray] > 0);
    const auto ejected = single_bit<Tiles>(tiles[tray][0]);
    slices[tray] = fallen(slices[tray]);
    for (int row = 1; row < kTrayRows; ++row) tiles[tray][row - 1] = tiles[tray][row];
    --heights[tray];
    return ejected;
  }

  // Stacks a tile, and returns the one that its push ejects, if any.
  FOURFALL_INLINE Tiles place(const TileSet& set, int tray, int tile_index) {
    stack(set, tray, tile_index);
    const bool pushes = set.kind(set.kind_of(tile_index)).tile.effect == Effect::kPush;
    return pushes && heights[tray] > 1 ? eject_bottom(tray) : 0;
  }

  FOURFALL_INLINE void swap_trays(int first, int second) {
    std::swap(slices[first], slices[second]);
    std::swap(tiles[first], tiles[second]);
    std::swap(heights[first], heights[second]);
  }

  // A tray's slice once its bottom tile has left.
  static FOURFALL_INLINE Slice fallen(const Slice& slice) {
    return (slice >> 1) & Slice::of_all((1U << kTrayRows) - 1);
  }
};

// The tiles that fit a tray: all if the landing cell touches no tile, and else those that share a
// colour or a number with one that it touches.
FOURFALL_INLINE Tiles fitting_tiles(const TileSet& set, const Grid& grid, int tray) {
  if (grid.heights[tray] == kTrayRows) return 0;
  Slice nearby = grid.slices[tray];
  if (tray > 0) nearby |= grid.slices[tray - 1];
  if (tray + 1 < kTrays) nearby |= grid.slices[tray + 1];
  const Traits touched = (nearby & Slice::of_all((0b111U << grid.heights[tray]) >> 1)).traits();
  return touched == 0 ? set.all() : set.with_any_of(touched);
}

FOURFALL_INLINE Tiles fitting_anywhere(const TileSet& set, const Grid& grid) {
  Tiles tiles = 0;
  for (int tray = 0; tray < kTrays; ++tray) tiles |= fitting_tiles(set, grid, tray);
  return tiles;
}

// Whether four tiles in a row share a colour or a number.
FOURFALL_INLINE bool has_line(const Grid& grid) {
  Slice lines{};
  for (const Slice& slice : grid.slices)
    lines |= slice & (slice >> 1) & (slice >> 2) & (slice >> 3);
  for (int window = 0; window < kWindows; ++window) {
    const Slice* const tray = &grid.slices[window];
    lines |= tray[0] &
             ((tray[1] & tray[2] & tray[3]) | ((tray[1] >> 1) & (tray[2] >> 2) & (tray[3] >> 3)) |
              ((tray[1] << 1) & (tray[2] << 2) & (tray[3] << 3)));
  }
  return lines.traits() != 0;
}

}  // namespace fourfall::quatro
