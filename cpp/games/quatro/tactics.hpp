// Which tiles would win within one turn, their swap or push included, found for all tiles at once.
#pragma once

#include "games/quatro/grid.hpp"

namespace fourfall::quatro {

// The lines to which a tray contributes a tile when it is the `place`-th of a window's four trays.
// A window has twelve lines, each a bit: six level ones, then three rising and three falling. A bit
// that is set for all four places is a complete line.
FOURFALL_INLINE Slice lines_served(const Slice& slice, int place) {
  constexpr int kSlopes = kTrayRows - kLine + 1;
  const Slice starts = Slice::of_all((1U << kSlopes) - 1);
  return slice | (((slice >> place) & starts) << kTrayRows) |
         (((slice >> (kLine - 1 - place)) & starts) << (kTrayRows + kSlopes));
}

// The tiles that would win within a turn.
struct Winners {
  Tiles anywhere = 0;
  Tiles in_two_trays = 0;  // or more, which is harder to prevent
};

// Finds, window by window, the lines that lack just one tray, and then the tiles that supply it.
class WinFinder {
 public:
  // The tiles that win if placed well, on a grid that holds no line.
  static Tiles winning_tiles(const TileSet& set, const Grid& grid) {
    return winners(set, grid).anywhere;
  }

  static Winners winners(const TileSet& set, const Grid& grid) {
    assert(!has_line(grid));
    WinFinder finder(grid);
    finder.scan_window<0>();
    finder.scan_window<1>();
    finder.scan_window<2>();
    finder.scan_window<3>();
    Winners found;
    for (int tray = 0; tray < kTrays; ++tray) {
      if (grid.heights[tray] == kTrayRows) continue;
      const Tiles here = finder.winners_in(set, grid, tray);
      found.in_two_trays |= found.anywhere & here;
      found.anywhere |= here;
    }
    return found;
  }

 private:
  using Four = std::array<Slice, kLine>;  // one for each place in a window

  // The arrays are cleared in the loop, because clearing them as a block is much slower.
  FOURFALL_INLINE explicit WinFinder(const Grid& grid) {
    FOURFALL_UNROLL
    for (int tray = 0; tray < kTrays; ++tray) {
      FOURFALL_UNROLL
      for (int place = 0; place < kLine; ++place) {
        served_[tray][place] = lines_served(grid.slices[tray], place);
        needed_[tray][place] = needed_by_swap_[tray][place] = {};
      }
    }
  }

  // For each place, the lines that the other three serve.
  static FOURFALL_INLINE Four lacking_one(const Four& four) {
    const Slice left = four[0] & four[1];
    const Slice right = four[2] & four[3];
    return {four[1] & right, four[0] & right, left & four[3], left & four[2]};
  }

  // Notes what one window's lines lack. A swap leaves the window as it is, exchanges two of its
  // trays, or brings one in from outside.
  template <int Window>
  FOURFALL_INLINE void scan_window() {
    Four standing{};
    FOURFALL_UNROLL
    for (int place = 0; place < kLine; ++place) standing[place] = served_[Window + place][place];
    const Four lacking = lacking_one(standing);
    FOURFALL_UNROLL
    for (int place = 0; place < kLine; ++place) {
      needed_[Window + place][place] = lacking[place];
      Four imported = standing;
      imported[place] = {};
      FOURFALL_UNROLL
      for (int tray = 0; tray < kTrays; ++tray) {
        if (tray >= Window && tray < Window + kLine) continue;
        imported[place] |= served_[tray][place];
        needed_by_swap_[tray][place] |= lacking[place];
      }
      const Four lacking_then = lacking_one(imported);
      lines_by_swap_ |= lacking[place] & imported[place];
      FOURFALL_UNROLL
      for (int other = 0; other < kLine; ++other) {
        if (other != place) needed_by_swap_[Window + other][other] |= lacking_then[other];
        if (other > place) scan_exchange(Window, standing, place, other);
      }
    }
  }

  // Notes what the window's lines lack once the trays in two of its places are exchanged.
  FOURFALL_INLINE void scan_exchange(int window, Four four, int first, int second) {
    std::array<int, kLine> trays{window, window + 1, window + 2, window + 3};
    std::swap(trays[first], trays[second]);
    four[first] = served_[trays[first]][first];
    four[second] = served_[trays[second]][second];
    const Four lacking = lacking_one(four);
    lines_by_swap_ |= lacking[0] & four[0];
    FOURFALL_UNROLL
    for (int place = 0; place < kLine; ++place)
      needed_by_swap_[trays[place]][place] |= lacking[place];
  }

  // The traits with which a tile in `row` supplies what some line needs.
  static FOURFALL_INLINE Traits completed_from(const Four& needed, int row) {
    Slice lines{};
    FOURFALL_UNROLL
    for (int place = 0; place < kLine; ++place)
      lines |= needed[place] & Slice::of_all(kLinesThrough[row][place]);
    return lines.traits();
  }

  // The tiles that win when placed in this tray.
  [[nodiscard]] FOURFALL_INLINE Tiles winners_in(const TileSet& set, const Grid& grid,
                                                 int tray) const {
    const int height = grid.heights[tray];
    const Slice& slice = grid.slices[tray];
    const Traits stacked =
        ((slice << 1) & (slice << 2) & (slice << 3) & Slice::of_all(1U << height)).traits();
    // A swap can always spare a line, by exchanging two trays that it does not cross.
    const Tiles by_placing = set.with_any_of(stacked | completed_from(needed_[tray], height));
    const Tiles by_swapping = lines_by_swap_.traits() != 0
                                  ? set.all()
                                  : set.with_any_of(completed_from(needed_by_swap_[tray], height));
    const Tiles by_pushing =
        height == 0 ? by_placing : winners_by_pushing(set, grid, tray, stacked);
    const Tiles pushers = set.with_effect(Effect::kPush);
    return fitting_tiles(set, grid, tray) &
           ((by_placing & ~pushers) | (by_swapping & set.with_effect(Effect::kSwap)) |
            (by_pushing & pushers));
  }

  // The tiles that would win here by a push. `stacked` are the traits of the tray's top three.
  [[nodiscard]] FOURFALL_INLINE Tiles winners_by_pushing(const TileSet& set, const Grid& grid,
                                                         int tray, Traits stacked) const {
    const int height = grid.heights[tray];
    const Slice fallen = Grid::fallen(grid.slices[tray]);
    Slice lines{};
    FOURFALL_UNROLL
    for (int place = 0; place < kLine; ++place)
      lines |= needed_[tray][place] & lines_served(fallen, place);
    if (lines.traits() != 0) return set.all();
    // Of three alike, the lowest must not be the one that is pushed out.
    return set.with_any_of((height >= kLine ? stacked : 0) |
                           completed_from(needed_[tray], height - 1));
  }

  // As `lines_served`, for a single cell.
  static constexpr auto kLinesThrough = [] {
    std::array<std::array<unsigned, kLine>, kTrayRows> lines{};
    for (unsigned row = 0; row < kTrayRows; ++row) {
      for (unsigned place = 0; place < kLine; ++place) {
        const unsigned cell = 1U << row;
        lines[row][place] = cell | (cell >> place & 7U) << 6U | (cell >> (3 - place) & 7U) << 9U;
      }
    }
    return lines;
  }();

  std::array<Four, kTrays> served_;  // `lines_served` for each tray and place
  // The lines that lack only this tray in this place: as the trays stand, and after some swap.
  std::array<Four, kTrays> needed_;
  std::array<Four, kTrays> needed_by_swap_;
  Slice lines_by_swap_{};  // those that a swap completes without any new tile
};

}  // namespace fourfall::quatro
