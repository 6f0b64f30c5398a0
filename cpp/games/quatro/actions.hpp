// Quatro's moves, their numbering and their tokens.
#pragma once

#include <cassert>
#include <string>

#include "games/quatro/grid.hpp"

namespace fourfall::quatro {

// Stands in place of a kind of tile (see tile_set.hpp) for a tile that is not seen.
inline constexpr std::uint8_t kHidden = 255;

// A player's move or a chance event. It is *masked* if its kind is kHidden.
struct Move {
  enum class Type : std::uint8_t { kPlace, kSwap, kDiscard, kPass, kDraw, kLose };

  Type type;
  std::uint8_t kind;  // of the tile; 0 for a swap or a pass
  std::uint8_t tray;
  std::uint8_t other_tray;  // the higher of a swap's two trays

  static Move of(Type type, int kind = 0, int tray = 0, int other_tray = 0) {
    return {type, static_cast<std::uint8_t>(kind), static_cast<std::uint8_t>(tray),
            static_cast<std::uint8_t>(other_tray)};
  }
  [[nodiscard]] bool is_chance() const { return type >= Type::kDraw; }
  friend bool operator==(const Move&, const Move&) = default;
};

inline constexpr int kSwapCount = kTrays * (kTrays - 1) / 2;
inline constexpr auto kSwaps = [] {
  std::array<Move, kSwapCount> swaps{};
  std::size_t count = 0;
  for (std::uint8_t first = 0; first < kTrays; ++first) {
    for (auto second = static_cast<std::uint8_t>(first + 1); second < kTrays; ++second)
      swaps[count++] = {Move::Type::kSwap, 0, first, second};
  }
  return swaps;
}();

// The numbering of moves as actions, in blocks: placements, swaps, discards, pass, draws, losses.
// The three masked moves are numbered from `count` on. They appear in histories, but are no actions
// of the game.
class Actions {
 public:
  using Type = Move::Type;
  static constexpr std::array<Type, 3> kMaskable{Type::kDiscard, Type::kDraw, Type::kLose};

  explicit Actions(int kinds) {
    const std::array<int, 6> sizes{kinds * kTrays, kSwapCount, kinds, 1, kinds, kinds};
    for (std::size_t type = 0; type < sizes.size(); ++type)
      starts_[type + 1] = starts_[type] + sizes[type];
  }

  [[nodiscard]] int count() const { return starts_.back(); }

  [[nodiscard]] int index_of(Move move) const {
    const int start = starts_[static_cast<int>(move.type)];
    if (move.kind == kHidden)
      return count() +
             static_cast<int>(std::ranges::find(kMaskable, move.type) - kMaskable.begin());
    if (move.type == Type::kPlace) return (move.kind * kTrays) + move.tray;
    if (move.type == Type::kSwap)
      return start + static_cast<int>(std::ranges::find(kSwaps, move) - kSwaps.begin());
    return start + move.kind;
  }

  [[nodiscard]] Move move_at(int action) const {
    assert(action >= 0 && action < count() + std::ssize(kMaskable));
    if (action >= count()) return Move::of(kMaskable[action - count()], kHidden);
    int block = 0;
    while (action >= starts_[block + 1]) ++block;
    const auto type = static_cast<Type>(block);
    if (type == Type::kPlace) return Move::of(type, action / kTrays, action % kTrays);
    return type == Type::kSwap ? kSwaps[action - starts_[block]]
                               : Move::of(type, action - starts_[block]);
  }

 private:
  std::array<int, 7> starts_{};  // the first action of each type, and then the count
};

inline std::string kind_text(const TileSet& set, int kind) {
  return kind == kHidden ? "?" : tile_text(set.kind(kind).tile);
}

inline std::string token_of(const TileSet& set, Move move) {
  switch (move.type) {
    case Move::Type::kPlace:
      return kind_text(set, move.kind) + "@" + std::to_string(move.tray + 1);
    case Move::Type::kSwap:
      return "swap" + std::to_string(move.tray + 1) + "-" + std::to_string(move.other_tray + 1);
    case Move::Type::kDiscard:
      return "discard:" + kind_text(set, move.kind);
    case Move::Type::kDraw:
      return "+" + kind_text(set, move.kind);
    case Move::Type::kLose:
      return "-" + kind_text(set, move.kind);
    case Move::Type::kPass:
      break;
  }
  return "pass";
}

}  // namespace fourfall::quatro
