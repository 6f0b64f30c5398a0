// The last 5 moves of a question. These subtrees hold nearly half of all nodes, and are too
// small to repay keys, tables, the pairing or a history.
#pragma once

#include "search/drop/ordering.hpp"
#include "search/table/access.hpp"

namespace fourfall::drop {

inline constexpr int kHorizonDepth = 5;

// The answer to a question of this `Depth` that `children.immediate_bound` has left open, or
// kAborted once `enter_node` returns false.
template <int Depth, class G, class NodeEntry>
FOURFALL_INLINE int search_to_horizon(const G& geometry, const Ordering<G>& ordering,
                                      const Node<typename G::Bits>& node,
                                      const Children<G>& children, int target,
                                      NodeEntry enter_node) {
  // The player who must win seldom can, and then every move is searched, in whatever order.
  constexpr bool kDefends = Depth % 2 == 0;
  MovePicker picker;
  for (int i = 0; i < children.count; ++i)
    picker.add_if(true, i, kDefends ? ordering.rate_quickly(node, children, i) : 0);
  int best = -kInfinity;
  while (best < target && !picker.empty()) {
    if (!enter_node()) return kAborted;
    const auto child = children.node_at(node, picker.take_best());
    Children<G> grandchildren;
    grandchildren.generate(geometry, child);
    int reply = grandchildren.immediate_bound(child);
    if constexpr (Depth > 4) {
      if (!grandchildren.answers_at_once(child, 1 - target)) {
        reply = search_to_horizon<Depth - 1>(geometry, ordering, child, grandchildren, 1 - target,
                                             enter_node);
      }
      if (reply == kAborted) return kAborted;
    }
    best = std::max(best, -reply);
  }
  return best;
}

}  // namespace fourfall::drop
