// The moves of the disc games: their kinds, one move, and the set of legal ones.
#pragma once

#include <cstdint>

#include "board/geometry.hpp"

namespace fourfall::disc {

// What a move does. Kinds below kColumnKinds are played in a column. These four are common to
// several games, and a rule part may number more of its own. Action indices follow this order.
enum class Kind : std::uint8_t { kDrop = 0, kPop = 1, kPass = 7, kDraw = 8 };
inline constexpr int kColumnKinds = 7;
inline constexpr int kKinds = 15;
inline constexpr int kMaxMoves = (kColumnKinds * kMaxColumns) + (kKinds - kColumnKinds);

constexpr bool takes_column(Kind kind) { return static_cast<int>(kind) < kColumnKinds; }

// A set of kinds has a bit for each.
constexpr unsigned bit_of(Kind kind) { return 1U << static_cast<unsigned>(kind); }

struct Move {
  Kind kind;
  std::uint8_t bit;  // where the disc lands, or the bottom cell that is popped

  friend bool operator==(const Move&, const Move&) = default;
};

// A move without reference to a position.
struct Choice {
  Kind kind;
  int column;  // 0 if the kind takes none
};

// The legal moves, as the cells that each kind can be played on.
template <class Bits>
struct MoveSet {
  Bits drops{};
  Bits pops{};
  Bits other_cells{};
  unsigned kinds_on_drops = 0;  // further kinds that go wherever a drop does
  unsigned kinds_on_other_cells = 0;
  unsigned kinds_without_column = 0;

  [[nodiscard]] FOURFALL_INLINE Bits cells_for(Kind kind) const {
    if (kind == Kind::kDrop || (kinds_on_drops & bit_of(kind)) != 0) return drops;
    if (kind == Kind::kPop) return pops;
    return (kinds_on_other_cells & bit_of(kind)) != 0 ? other_cells : Bits{};
  }

  [[nodiscard]] FOURFALL_INLINE bool contains(Move move) const {
    if (!takes_column(move.kind)) return (kinds_without_column & bit_of(move.kind)) != 0;
    return has_bit(cells_for(move.kind), move.bit);
  }

  [[nodiscard]] FOURFALL_INLINE bool empty() const {
    return !(drops | pops) && kinds_without_column == 0 &&
           !(kinds_on_other_cells != 0 && other_cells);
  }

  [[nodiscard]] FOURFALL_INLINE int size() const {
    return (count_bits(drops) * (1 + count_bits(Bits64{kinds_on_drops}))) + count_bits(pops) +
           (count_bits(other_cells) * count_bits(Bits64{kinds_on_other_cells})) +
           count_bits(Bits64{kinds_without_column});
  }

  // In the order of action indices.
  template <class Visitor>
  FOURFALL_INLINE void for_each(Visitor&& visit) const {
    unsigned kinds = bit_of(Kind::kDrop) | (pops ? bit_of(Kind::kPop) : 0) | kinds_on_drops |
                     kinds_on_other_cells | kinds_without_column;
    for (; kinds != 0; kinds &= kinds - 1) {
      const auto kind = static_cast<Kind>(std::countr_zero(kinds));
      for (Bits cells = takes_column(kind) ? cells_for(kind) : Bits{1}; cells;
           cells = without_lowest(cells))
        visit(Move{kind, static_cast<std::uint8_t>(lowest_index(cells))});
    }
  }
};

}  // namespace fourfall::disc
