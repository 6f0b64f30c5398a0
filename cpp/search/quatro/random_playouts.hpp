// Plays Quatro games out with random moves.
#pragma once

#include <vector>

#include "search/quatro/knowledge.hpp"
#include "search/runtime/budget.hpp"

namespace fourfall::sampling {

// The draws, and then each player's wins. Each playout deals the hidden tiles anew.
std::vector<std::uint64_t> random_playouts(const quatro::Game& game, const Knowledge& knowledge,
                                           std::uint64_t count, Bits64 seed, NodeCounter& counter);

}  // namespace fourfall::sampling
