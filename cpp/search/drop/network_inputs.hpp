// A node of the drop search as the cost network and the value network see it.
#pragma once

#include "search/drop/node.hpp"
#include "search/network/inputs.hpp"

namespace fourfall::drop {

template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE network::Inputs<Bits> inputs_of(const G& geometry, const Node<Bits>& node) {
  return network::inputs_of_discs<true>(geometry, node.own, node.enemy(),
                                        is_threatened(geometry, node));
}

}  // namespace fourfall::drop
