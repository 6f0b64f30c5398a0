// The inputs of the value network. They describe an *afterstate*: the position once a player has
// placed a tile and carried out its action, before any draw, as that player sees it.
//
// Each is a count or a class, never a particular tile, so that one network serves any list of
// tiles.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "games/quatro/state.hpp"
#include "games/quatro/tactics.hpp"

namespace fourfall::sampling {

struct Afterstate {
  const quatro::Grid& grid;
  quatro::Winners winners;
  quatro::Tiles hand;          // what the player has kept
  quatro::Tiles unseen;        // the bag and the other hands
  quatro::Tiles next_threats;  // see `Belief::threats`; the next player's
  int next_hand_size;          // after any minus 2
  int players;
};

// The inputs that are on. They come in groups, and each use of a group turns one of its inputs on.
class Features {
 public:
  static constexpr int kInputs = 448;
  static constexpr int kMostActive = 18 + (8 * quatro::kHandSize);

  Features(const quatro::TileSet& set, const Afterstate& after) {
    std::array<quatro::Tiles, quatro::kTrays> fitting{};
    for (int tray = 0; tray < quatro::kTrays; ++tray) {
      fitting[tray] = quatro::fitting_tiles(set, after.grid, tray);
      blocked_ = blocked_ && (fitting[tray] & (after.hand | after.unseen)) == 0;
    }
    const Patterns patterns = patterns_of(after.grid);
    add_grid(set, after, fitting);
    add_unseen(set, after, patterns);
    add_hand(set, after);
    const int first = group_;
    for (quatro::Tiles left = after.hand; left != 0; left &= left - 1) {
      group_ = first;
      add_held_tile(set, after, patterns, fitting, lowest_index(left));
      assert(group_ == kInputs);
    }
  }

  [[nodiscard]] const std::uint16_t* begin() const { return inputs_.data(); }
  [[nodiscard]] const std::uint16_t* end() const { return inputs_.data() + size_; }

  // Whether no tile outside the grid fits, which draws the game.
  [[nodiscard]] bool blocked() const { return blocked_; }

 private:
  using Slice = quatro::Slice;
  using Tiles = quatro::Tiles;
  using Traits = quatro::Traits;
  using Fitting = std::array<Tiles, quatro::kTrays>;

  // The traits that are on their way to a line. A line is *open* if its other cells are empty.
  struct Patterns {
    Traits open_two = 0;
    Traits open_three = 0;
    Traits two_in_a_row = 0;  // in any trays, since swaps can bring them together
    Traits three_in_a_row = 0;
    Traits two_on_top = 0;  // of a tray with room for two more

    // How far the lines and the rows have come, each from 0 to 2.
    [[nodiscard]] int lines(Traits trait) const {
      return has(open_two, trait) + has(open_three, trait);
    }
    [[nodiscard]] int rows(Traits trait) const {
      return has(two_in_a_row, trait) + has(three_in_a_row, trait);
    }
  };

  static int has(Bits64 set, Bits64 members) { return (set & members) != 0 ? 1 : 0; }

  // Counts, for each bit, whether at least one, two and three of the slices have it.
  struct Tally {
    Slice one{};
    Slice two{};
    Slice three{};

    FOURFALL_INLINE void add(const Slice& slice) {
      three |= two & slice;
      two |= one & slice;
      one |= slice;
    }
  };

  static Patterns patterns_of(const quatro::Grid& grid) {
    constexpr unsigned kRows = (1U << quatro::kTrayRows) - 1;
    Tally rows;
    Slice stacked{};
    std::array<Slice, quatro::kTrays> usable;  // the cells that have the trait or are empty
    FOURFALL_UNROLL
    for (int tray = 0; tray < quatro::kTrays; ++tray) {
      const Slice& slice = grid.slices[tray];
      const unsigned landing = 1U << grid.heights[tray];
      rows.add(slice);
      stacked |= (slice << 1) & (slice << 2) & Slice::of_all(landing & (kRows >> 1));
      usable[tray] = slice | Slice::of_all(kRows & ~(landing - 1));
    }
    Slice twos{};
    Slice threes{};
    FOURFALL_UNROLL
    for (int window = 0; window < quatro::kWindows; ++window) {
      Tally line;
      Slice open = quatro::lines_served(usable[window], 0);
      FOURFALL_UNROLL
      for (int place = 0; place < quatro::kLine; ++place) {
        line.add(quatro::lines_served(grid.slices[window + place], place));
        open = open & quatro::lines_served(usable[window + place], place);
      }
      twos |= line.two & open;
      threes |= line.three & open;
    }
    return {twos.traits(), threes.traits(), rows.two.traits(), rows.three.traits(),
            stacked.traits()};
  }

  // Turns on one input of the next group, which has `count`. Larger values share the last.
  FOURFALL_INLINE void add(int value, int count) {
    inputs_[size_++] = static_cast<std::uint16_t>(group_ + std::min(value, count - 1));
    group_ += count;
  }

  void add_grid(const quatro::TileSet& set, const Afterstate& after, const Fitting& fitting) {
    const auto& heights = after.grid.heights;
    int fits = 0;
    int roughness = 0;
    int full = 0;
    for (int tray = 0; tray < quatro::kTrays; ++tray) {
      fits += count_bits(fitting[tray] & after.unseen);
      roughness += tray > 0 ? std::abs(heights[tray] - heights[tray - 1]) : 0;
      full += heights[tray] == quatro::kTrayRows ? 1 : 0;
    }
    add(((after.players - 2) * 2) + (after.next_hand_size < quatro::kHandSize ? 1 : 0), 6);
    add(count_bits(set.all() & ~after.hand & ~after.unseen) / 2, 20);
    add(2 * fits / std::max(1, count_bits(after.unseen)), 15);
    add(roughness / 2, 10);
    add(full, 5);
  }

  void add_unseen(const quatro::TileSet& set, const Afterstate& after, const Patterns& patterns) {
    const auto count = [&](Tiles tiles) { return count_bits(tiles & after.unseen); };
    const Tiles swappers = set.with_effect(quatro::Effect::kSwap);
    add(count(after.winners.anywhere & ~swappers), 10);
    add(count(after.winners.anywhere & swappers), 10);
    add(count(after.winners.in_two_trays), 8);
    add(count(after.next_threats), 5);
    add(count(swappers), 14);
    add(count(set.with_effect(quatro::Effect::kMinus)), 9);
    add(count(set.with_any_of(patterns.open_two)) / 3, 10);
    add(count(set.with_any_of(patterns.open_three)) / 2, 8);
    add(count(set.with_any_of(patterns.two_in_a_row) & swappers), 12);
    add(count(set.with_any_of(patterns.three_in_a_row)) / 2, 10);
    add(count(set.with_any_of(patterns.two_on_top)) / 3, 8);
  }

  // Whether the hand threatens to win, and whether two of its tiles share a colour or a number.
  void add_hand(const quatro::TileSet& set, const Afterstate& after) {
    Traits once = 0;
    Traits twice = 0;
    for (Tiles left = after.hand; left != 0; left &= left - 1) {
      const quatro::Tile tile = set.kind(set.kind_of(lowest_index(left))).tile;
      twice |= once & (colour_of(tile) | number_of(tile));
      once |= colour_of(tile) | number_of(tile);
    }
    constexpr Traits kEveryColour = (1U << quatro::kColours) - 1;
    add((has(twice, kEveryColour) * 2) + has(twice, ~kEveryColour), 4);
    const int threats = std::min(count_bits(after.hand & after.winners.anywhere), 2);
    add((threats * 2) + (after.next_hand_size < quatro::kHandSize ? 1 : 0), 6);
  }

  void add_held_tile(const quatro::TileSet& set, const Afterstate& after, const Patterns& patterns,
                     const Fitting& fitting, int index) {
    const quatro::Tile tile = set.kind(set.kind_of(index)).tile;
    const auto bit = single_bit<Tiles>(index);
    const int effect = static_cast<int>(tile.effect);
    const int wins = has(after.winners.anywhere, bit) + has(after.winners.in_two_trays, bit);
    int fits = 0;
    for (const Tiles tiles : fitting) fits += has(tiles, bit);
    add((effect * 3) + wins, 12);
    add((effect * 8) + fits, 32);
    for (const Traits trait : {colour_of(tile), number_of(tile)}) {
      const int progress = (patterns.lines(trait) * 3) + patterns.rows(trait);
      const Tiles alike = set.with_any_of(trait) & after.unseen;
      const int swappers = count_bits(alike & set.with_effect(quatro::Effect::kSwap));
      add((((effect * 9) + progress) * 2) + has(patterns.two_on_top, trait), 72);
      add((std::min(count_bits(alike), 8) * 3) + patterns.lines(trait), 27);
      add((((std::min(swappers, 2) * 2) + std::min(wins, 1)) * 3) + patterns.rows(trait), 18);
    }
  }

  static Traits colour_of(quatro::Tile tile) { return 1U << tile.colour; }
  static Traits number_of(quatro::Tile tile) { return 1U << (quatro::kColours + tile.number); }

  std::array<std::uint16_t, kMostActive> inputs_;  // only the first `size_` are read
  int size_ = 0;
  int group_ = 0;  // the first input of the next group
  bool blocked_ = true;
};

}  // namespace fourfall::sampling
