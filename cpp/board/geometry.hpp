// Where each cell of a grid lies in a bitboard.
//
// Columns follow each other, bottom cell first, with a spare bit above each. Spare bits never hold
// a disc, so no line wraps round an edge, and they absorb the carry of per-column arithmetic.
//
//     3  7 11 15   <- ceiling (spare)
//     2  6 10 14
//     1  5  9 13
//     0  4  8 12   <- bottom
//
// Side strips are one more column at each end. They are not among `cells`.
#pragma once

#include <cstdlib>

#include "board/bits.hpp"
#include "board/lanes.hpp"
#include "board/wide_lanes.hpp"

namespace fourfall {

inline constexpr int kMaxColumns = 16;
inline constexpr int kMaxRows = 16;
inline constexpr int kMaxConnect = 8;
inline constexpr int kMaxGridBits = 128;

struct Shape {
  int columns = 7;  // playable ones
  int rows = 6;
  int connect = 4;
  bool strips = false;

  [[nodiscard]] constexpr int cell_count() const { return columns * rows; }
  [[nodiscard]] constexpr int bit_count() const {
    return (columns + (strips ? 2 : 0)) * (rows + 1);
  }
  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

template <class Bits>
struct GridMasks {
  int columns;
  int rows;
  int stride;  // bits from one column to the next
  int origin;  // the bottom bit of the first playable column
  Bits bottom{};
  Bits ceiling{};
  Bits cells{};
  Bits top_parity{};  // the top row, and every second row below it

  constexpr GridMasks(Shape shape, int column_stride)
      : columns(shape.columns),
        rows(shape.rows),
        stride(column_stride),
        origin(shape.strips ? stride : 0) {
    for (int column = 0; column < columns; ++column)
      bottom |= single_bit<Bits>(origin + (column * stride));
    ceiling = bottom << rows;
    cells = ceiling - bottom;
    for (int row = rows - 1; row >= 0; row -= 2) top_parity |= bottom << row;
  }
};

// A grid whose size is chosen at run time. A `Connect` of 0 leaves that to run time as well.
template <class BitsType, int Connect = 0>
struct Geometry : GridMasks<BitsType> {
  using Bits = BitsType;
  static constexpr int kConnect = Connect;
  static constexpr bool kByteColumns = false;
  int connect;

  constexpr explicit Geometry(Shape shape)
      : GridMasks<Bits>(shape, shape.rows + 1), connect(shape.connect) {}
};

// The 7x6 grid with every member a constant, and a byte a column so that a byte swap mirrors it.
struct StandardGeometry {
  using Bits = Bits64;
  static constexpr int kConnect = 4;
  static constexpr bool kByteColumns = true;
  static constexpr GridMasks<Bits> kMasks{Shape{}, 8};

  // NOLINTBEGIN(readability-identifier-naming): these stand in for the members of Geometry
  static constexpr int connect = kConnect;
  static constexpr int columns = kMasks.columns;
  static constexpr int rows = kMasks.rows;
  static constexpr int stride = kMasks.stride;
  static constexpr int origin = kMasks.origin;
  static constexpr Bits bottom = kMasks.bottom;
  static constexpr Bits ceiling = kMasks.ceiling;
  static constexpr Bits cells = kMasks.cells;
  static constexpr Bits top_parity = kMasks.top_parity;
  // NOLINTEND(readability-identifier-naming)

  constexpr explicit StandardGeometry(Shape /*shape*/) {}
};

// Holds every legal grid. Games use it; searches narrow it to the fastest geometry that fits.
using AnyGeometry = Geometry<Bits128>;

template <class G>
constexpr int connect_of(const G& geometry) {
  return G::kConnect != 0 ? G::kConnect : geometry.connect;
}

// Columns -1 and `columns` are the strips.
template <class G>
constexpr int bit_index(const G& geometry, int column, int row) {
  return geometry.origin + (column * geometry.stride) + row;
}

template <class G>
constexpr typename G::Bits cell_at(const G& geometry, int column, int row) {
  return single_bit<typename G::Bits>(bit_index(geometry, column, row));
}

template <class G>
constexpr typename G::Bits column_cells(const G& geometry, int column) {
  return cell_at(geometry, column, geometry.rows) - cell_at(geometry, column, 0);
}

template <class G>
constexpr int column_of(const G& geometry, typename G::Bits cell) {
  return (lowest_index(cell) - geometry.origin) / geometry.stride;
}

// Twice the distance, so that it is whole on grids of even width.
constexpr int distance_from_centre(int columns, int column) {
  const int offset = (2 * column) - (columns - 1);
  return offset < 0 ? -offset : offset;
}

// The cell where a disc would land in each column that has room.
template <class G, class Word>
FOURFALL_INLINE Word landing_cells(const G& geometry, Word occupied) {
  return (occupied + Word(geometry.bottom)) & Word(geometry.cells);
}

// In each column, the cells up to and including its lowest mark, or all of them if it has none.
template <class G, class Word>
FOURFALL_INLINE Word up_to_lowest(const G& geometry, Word marks) {
  const Word stops = marks | Word(geometry.ceiling);
  return ((stops - Word(geometry.bottom)) ^ stops) & Word(geometry.cells);
}

// Every cell of each column that holds a mark.
template <class G, class Word>
FOURFALL_INLINE Word marked_columns(const G& geometry, Word marks) {
  const Word ceilings = (marks + Word(geometry.cells)) & Word(geometry.ceiling);
  return ceilings - (ceilings >> geometry.rows);
}

// Reverses the playable columns, ceiling bits included, and drops the strips.
template <class G, class Word>
FOURFALL_INLINE Word mirrored(const G& geometry, Word bits) {
  using Bits = typename G::Bits;
  if constexpr (G::kByteColumns) {
    return reverse_bytes(bits) >> (8 * (8 - G::columns));
  } else {
    const Word first_column((single_bit<Bits>(geometry.stride) - Bits{1}) << geometry.origin);
    Word image = bits & first_column;
    for (int column = 1; column < geometry.columns; ++column) {
      bits = bits >> geometry.stride;
      image = (image << geometry.stride) | (bits & first_column);
    }
    return image;
  }
}

// The same discs, laid out for another geometry of the same shape.
template <class G>
constexpr typename G::Bits convert_layout(const AnyGeometry& from, const G& to, Bits128 bits) {
  using Bits = typename G::Bits;
  if (from.stride == to.stride) return narrow<Bits>(bits);
  Bits result{};
  for (int column = 0; column < from.columns; ++column) {
    const Bits128 discs = (bits & column_cells(from, column)) >> bit_index(from, column, 0);
    result |= narrow<Bits>(discs) << bit_index(to, column, 0);
  }
  return result;
}

// The reverse of `convert_layout`.
template <class G>
constexpr Bits128 widen_layout(const G& from, const AnyGeometry& to, typename G::Bits bits) {
  if (from.stride == to.stride) return Bits128{bits};
  Bits128 result{};
  for (int column = 0; column < from.columns; ++column) {
    const Bits128 discs{(bits & column_cells(from, column)) >> bit_index(from, column, 0)};
    result |= discs << bit_index(to, column, 0);
  }
  return result;
}

}  // namespace fourfall
