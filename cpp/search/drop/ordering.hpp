// Move ordering for the drop search, by a small network or, in shallow subtrees, a quick count. It
// affects only the cost of a search, never its result.
#pragma once

#include <array>
#include <vector>

#include "search/drop/weights/large_grids.hpp"
#include "search/drop/weights/long_lines.hpp"
#include "search/drop/weights/short_lines.hpp"

namespace fourfall::drop {

template <class G>
class Ordering {
 public:
  using Bits = typename G::Bits;

  // Multiplies the weights out, so that rating a move takes only additions.
  explicit Ordering(const G& geometry) {
    const auto& networks = networks_for(geometry);
    for (int stance = 0; stance < kStances; ++stance) {
      tabulate_features(geometry, networks[stance], tables_[stance]);
      tabulate_cells(geometry, networks[stance], tables_[stance]);
      tables_[stance].depth = networks[stance].depth;
      tables_[stance].output = networks[stance].output;
    }
  }

  [[nodiscard]] FOURFALL_INLINE int rate(const Features<G>& features, const Children<G>& children,
                                         int index, int stance, int depth) const {
    const Tables& tables = tables_[stance];
    Units sum{};  // a copy would be written in halves, which stalls the first addition
    sum.add(tables.by_cell[lowest_index(children.move[index])]);
    sum.add(tables.depth, std::min(depth, kLargestDepth));
    FOURFALL_UNROLL
    for (int feature = 0; feature < kFeatures; ++feature)
      sum.add(tables.by_size[count_bits(features.cells[feature][index])][feature]);
    return sum.rectified_dot(tables.output) / kOutputScale;
  }

  // For subtrees that are too small to repay the network. The weights are tuned for the fewest
  // nodes on 7x6.
  [[nodiscard]] FOURFALL_INLINE int rate_quickly(const Node<Bits>& node,
                                                 const Children<G>& children, int index) const {
    const Bits move = children.move[index];
    const Bits threats = children.threats[index];
    const bool stacks_threats = static_cast<bool>(threats & (threats >> 1));
    const bool wastes_threat = static_cast<bool>((move << 1) & node.own_threats);
    const bool follows_up = move == (node.last_move << 1);
    return quick_by_cell_[lowest_index(move)] + (180 * count_bits(threats)) -
           (330 * count_bits(children.replies[index])) + (stacks_threats ? 300 : 0) -
           (wastes_threat ? 1200 : 0) + (follows_up ? 130 : 0);
  }

 private:
  static constexpr int kOutputScale = 256;

  struct Tables {
    std::vector<std::array<Units, kFeatures>> by_size;
    std::array<Units, kMaxGridBits> by_cell{};
    Units depth{};
    Units output{};
  };

  // Games of longer lines are mostly drawn, and call for other moves than Connect 4. On a large
  // grid, only crowded positions can be solved, and those too call for their own weights.
  static const std::array<Network, kStances>& networks_for(const G& geometry) {
    if (connect_of(geometry) > 4) return kNetworksForLongLines;
    return geometry.columns * geometry.rows > 60 ? kNetworksForLargeGrids : kNetworksForShortLines;
  }

  static void tabulate_features(const G& geometry, const Network& network, Tables& tables) {
    // Lines may start in a strip.
    tables.by_size.resize(((geometry.columns + 2) * geometry.rows) + 1);
    for (int size = 1; size < std::ssize(tables.by_size); ++size) {
      for (int feature = 0; feature < kFeatures; ++feature) {
        Units& sum = tables.by_size[size][feature];
        sum = network.presence[feature];
        sum.add(network.size[feature], std::min(size, kLargestSize));
      }
    }
  }

  void tabulate_cells(const G& geometry, const Network& network, Tables& tables) {
    for (int column = 0; column < geometry.columns; ++column) {
      for (int row = 0; row < geometry.rows; ++row) {
        const int bit = bit_index(geometry, column, row);
        const auto facts = cell_facts(geometry, column, row);
        const bool on_parity = has_bit(Bits{geometry.top_parity}, bit);
        quick_by_cell_[bit] = (22 * facts[0]) + (on_parity ? 140 : 0);
        tables.by_cell[bit] = network.bias;
        for (int fact = 0; fact < kCellFacts; ++fact)
          tables.by_cell[bit].add(network.cell[fact], facts[fact]);
      }
    }
  }

  std::array<Tables, kStances> tables_;
  std::array<int, kMaxGridBits> quick_by_cell_{};
};

}  // namespace fourfall::drop
