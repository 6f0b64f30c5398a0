// The tiles of one variant, numbered in two ways. Identical tiles are one *kind*, in the order of
// their first place in the list. Each physical tile is one bit of a `Tiles`, with copies adjacent.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "games/quatro/slice.hpp"
#include "games/quatro/tiles.hpp"

namespace fourfall::quatro {

// A set of physical tiles.
using Tiles = Bits64;

class TileSet {
 public:
  struct Kind {
    Slice bottom;  // the tile lying in the bottom row
    Tiles copies;
    Tile tile;
  };

  explicit TileSet(const std::vector<Tile>& list) {
    for (const Tile tile : list) {
      if (find(tile)) continue;
      const Traits traits = 1U << tile.colour | 1U << (kColours + tile.number);
      Tiles copies = 0;
      for (auto left = std::ranges::count(list, tile); left > 0; --left) {
        kind_of_[count_bits(all_ | copies)] = static_cast<std::uint8_t>(kinds_.size());
        copies |= single_bit<Tiles>(count_bits(all_ | copies));
      }
      kinds_.push_back({Slice::bottom_of(traits), copies, tile});
      all_ |= copies;
      with_effect_[static_cast<int>(tile.effect)] |= copies;
      for (Traits half = 0; half < kHalfTraits; ++half) {
        if ((traits & half) != 0) with_low_trait_[half] |= copies;
        if ((traits / kHalfTraits & half) != 0) with_high_trait_[half] |= copies;
      }
    }
  }

  [[nodiscard]] int kind_count() const { return static_cast<int>(kinds_.size()); }
  [[nodiscard]] const Kind& kind(int index) const { return kinds_[index]; }
  [[nodiscard]] int kind_of(int tile_index) const { return kind_of_[tile_index]; }
  [[nodiscard]] Tiles all() const { return all_; }
  [[nodiscard]] Tiles with_effect(Effect effect) const {
    return with_effect_[static_cast<int>(effect)];
  }

  // The tiles that have any of these colours or numbers. Two small tables stand in for one large.
  [[nodiscard]] FOURFALL_INLINE Tiles with_any_of(Traits traits) const {
    return with_low_trait_[traits % kHalfTraits] |
           with_high_trait_[traits / kHalfTraits % kHalfTraits];
  }

  // The kind of a tile, if the list has it.
  [[nodiscard]] std::optional<int> find(Tile tile) const {
    const auto found = std::ranges::find(kinds_, tile, &Kind::tile);
    return found == kinds_.end() ? std::nullopt
                                 : std::optional(static_cast<int>(found - kinds_.begin()));
  }

  // For a message: " (did you mean R3s or R3p?)", naming the tiles `among` these that differ from
  // `tile` only in their action. Empty if there are none.
  [[nodiscard]] std::string suggestion_for(Tile tile, Tiles among = ~Tiles{0}) const {
    std::string names;
    for (const Kind& each : kinds_) {
      const bool alike = each.tile.colour == tile.colour && each.tile.number == tile.number;
      if (alike && (each.copies & among) != 0)
        names += (names.empty() ? "" : " or ") + tile_text(each.tile);
    }
    return names.empty() ? names : " (did you mean " + names + "?)";
  }

  // Visits each kind that has a copy among `tiles`, once.
  template <class Visitor>
  FOURFALL_INLINE void for_each_kind(Tiles tiles, Visitor&& visit) const {
    while (tiles != 0) {
      const int index = kind_of(lowest_index(tiles));
      tiles &= ~kinds_[index].copies;
      visit(index);
    }
  }

 private:
  static constexpr Traits kHalfTraits = 1U << ((kColours + kNumbers) / 2);

  std::vector<Kind> kinds_;
  Tiles all_ = 0;
  std::array<std::uint8_t, kMaxTiles> kind_of_{};
  std::array<Tiles, 4> with_effect_{};
  std::array<Tiles, kHalfTraits> with_low_trait_{};
  std::array<Tiles, kHalfTraits> with_high_trait_{};
};

}  // namespace fourfall::quatro
