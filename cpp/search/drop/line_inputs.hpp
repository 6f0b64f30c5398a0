// The inputs of the line network that are on after a move. Most are the same for every move of a
// node, so they are listed once for the node, and then as the changes that each move makes.
#pragma once

#include <array>

#include "search/drop/features.hpp"
#include "search/network/line_network.hpp"

namespace fourfall::drop {

class LineInputs {
  using Grid = StandardGeometry;
  using Net = network::LineNetwork;

 public:
  // Inputs are numbered within the mover's own set, which starts here.
  [[nodiscard]] static int first_of(const Node<Bits64>& node) {
    return node.free % 2 * Net::kInputsPerPlayer;
  }

  explicit LineInputs(const Node<Bits64>& node)
      : node_(node),
        own_lines_(lines_within(Grid::cells & ~node.enemy())),
        enemy_lines_(lines_within(Grid::cells & ~node.own) & ~own_lines_) {}

  template <class Visitor>
  FOURFALL_INLINE void list_shared(int target, Visitor add) const {
    add(Net::kDepths + std::min(depth_of(node_.free, target), 63));
    add(Net::kTargets + 32 + target);
    for (int column = 0; column < Grid::columns; ++column)
      add(column_top(column, node_.own, node_.occupied));
    for_each_bit(node_.enemy_threats, [&](int cell) { add(Net::kEnemyThreats + cell); });
    for_each_bit(own_lines_, [&](int line) { add(Net::kOwnLines + pattern(line, node_.own)); });
    for_each_bit(enemy_lines_,
                 [&](int line) { add(Net::kEnemyLines + pattern(line, node_.enemy())); });
  }

  template <class Adder, class Remover>
  FOURFALL_INLINE void list_changes(const Children<Grid>& children, const Features<Grid>& features,
                                    int index, Adder add, Remover remove) const {
    const Bits64 move = children.move[index];
    const Bits64 own = node_.own | move;
    const int cell = lowest_index(move);
    remove(column_top(cell / Grid::stride, node_.own, node_.occupied));
    add(column_top(cell / Grid::stride, own, node_.occupied | move));
    if ((node_.enemy_threats & move) != 0) remove(Net::kEnemyThreats + cell);
    for_each_bit(children.threats[index], [&](int threat) { add(Net::kOwnThreats + threat); });
    for_each_bit(own_lines_ & kLines.through[cell], [&](int line) {
      remove(Net::kOwnLines + pattern(line, node_.own));
      add(Net::kOwnLines + pattern(line, own));
    });
    for_each_bit(enemy_lines_ & kLines.through[cell],
                 [&](int line) { remove(Net::kEnemyLines + pattern(line, node_.enemy())); });
    // The features before these tell of the moves that led here, and not of the position.
    static_assert(Net::kFeatureSizes + (8 * (kFeatures - kReplies)) == Net::kInputsPerPlayer);
    FOURFALL_KEEP_LOOP
    for (int feature = kReplies; feature < kFeatures; ++feature) {
      const int size = std::min(count_bits(features.cells[feature][index]), 7);
      add(Net::kFeatureSizes + (8 * (feature - kReplies)) + size);
    }
  }

 private:
  // A set of lines is a bit for each. That of a horizontal line is at its first cell, and that of a
  // diagonal 32 higher; rising and falling ones start in different rows. The tops of the columns
  // tell of the vertical lines.
  static FOURFALL_INLINE Bits64 lines_within(Bits64 cells) {
    const Grid grid(Shape{});
    const Bits64 diagonals =
        line_starts(grid, cells, Grid::stride - 1) | line_starts(grid, cells, Grid::stride + 1);
    return line_starts(grid, cells, Grid::stride) | (diagonals << 32);
  }

  struct Lines {
    std::array<Bits64, 64> cells;
    std::array<Bits64, 64> gather;   // multiplies a line's four cells into the top four bits
    std::array<Bits64, 64> through;  // the lines through each cell
  };

  static constexpr Lines kLines = [] {
    Lines lines{};
    for (int line = 0; line < 64; ++line) {
      const int first = line % 32;
      const int row = first % Grid::stride;
      if (row >= Grid::rows) continue;
      const int diagonal_rise = row < 3 ? 1 : -1;
      const int step = Grid::stride + (line < 32 ? 0 : diagonal_rise);
      for (int place = 0; place < 4; ++place) {
        const int cell = first + (place * step);
        lines.cells[line] |= Bits64{1} << cell;
        lines.gather[line] |= Bits64{1} << (60 + place - cell);
        lines.through[cell] |= Bits64{1} << line;
      }
    }
    return lines;
  }();

  static FOURFALL_INLINE int pattern(int line, Bits64 discs) {
    return (16 * line) + static_cast<int>((discs & kLines.cells[line]) * kLines.gather[line] >> 60);
  }

  // The column's height, and which of its top three discs are the mover's.
  static FOURFALL_INLINE int column_top(int column, Bits64 own, Bits64 occupied) {
    const int height = count_bits(occupied >> (column * Grid::stride) & 255);
    const auto top = static_cast<int>((own >> (column * Grid::stride) & 255) << 3 >> height);
    return Net::kColumnTops + (64 * column) + (8 * height) + top;
  }

  template <class Visitor>
  static FOURFALL_INLINE void for_each_bit(Bits64 bits, Visitor visit) {
    for (; bits != 0; bits = without_lowest(bits)) visit(lowest_index(bits));
  }

  const Node<Bits64>& node_;
  Bits64 own_lines_;    // those that the mover can still make, empty ones included
  Bits64 enemy_lines_;  // those that only the opponent can
};

// The children of a node outside a search, with their features.
struct DescribedChildren {
  DescribedChildren(const Node<Bits64>& node, int target) {
    const StandardGeometry geometry(Shape{});
    children.generate(geometry, node);
    children.pairing_reaching(geometry, node, target);
    features.find(geometry, node, children, {});
  }

  Children<StandardGeometry> children;
  Features<StandardGeometry> features;
};

}  // namespace fourfall::drop
