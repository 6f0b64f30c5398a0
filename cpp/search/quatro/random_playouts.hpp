// Plays Quatro games out with random moves.
#pragma once

#include <vector>

#include "search/quatro/knowledge.hpp"
#include "search/runtime/budget.hpp"

namespace fourfall::sampling {

// Plays `count` games, each with the hidden tiles dealt anew. Returns how many were tied, and then
// how many each player won.
std::vector<std::uint64_t> random_playouts(const quatro::Game& game, const Knowledge& knowledge,
                                           std::uint64_t count, Bits64 seed, NodeCounter& counter);

}  // namespace fourfall::sampling
