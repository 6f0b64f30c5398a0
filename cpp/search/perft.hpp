// Counts move sequences, to check and to time move generation.
#pragma once

#include <cstdint>
#include <functional>

#include "games/game.hpp"

namespace fourfall {

inline constexpr int kMaxPerftDepth = 1000;

// The sequences of exactly `depth` legal moves, ignoring repetition. The last move is counted in
// bulk. `check_in` is called now and then, and may throw.
std::uint64_t perft(const Game& game, int depth, const std::function<void()>& check_in);

}  // namespace fourfall
