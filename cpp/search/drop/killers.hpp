// Killer moves and counter moves: the drop that last caused a cutoff at the same ply, and the one
// that last did so in answer to the same move. Repeating them often works, and leads to positions
// that the table already holds.
#pragma once

#include <array>

#include "search/drop/node.hpp"

namespace fourfall::drop {

template <class Bits>
class KillerMoves {
 public:
  [[nodiscard]] Bits killer(const Node<Bits>& node) const { return by_free_[node.free]; }
  [[nodiscard]] Bits counter_move(const Node<Bits>& node) const {
    return by_last_move_[node.free % 2][lowest_index(node.last_move)];
  }

  void remember(const Node<Bits>& node, Bits move) {
    by_free_[node.free] = move;
    by_last_move_[node.free % 2][lowest_index(node.last_move)] = move;
  }

 private:
  using ByBit = std::array<Bits, (8 * sizeof(Bits)) + 1>;  // the last is for the root

  ByBit by_free_{};
  std::array<ByBit, 2> by_last_move_{};
};

}  // namespace fourfall::drop
