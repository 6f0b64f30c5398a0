// Counts move sequences and positions, to check and to time move generation.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "games/game.hpp"

namespace fourfall {

inline constexpr int kMaxPerftDepth = 1000;

// The sequences of exactly `depth` legal moves, ignoring repetition. The last move is counted in
// bulk. `check_in` is called now and then, and may throw.
std::uint64_t perft(const Game& game, int depth, const std::function<void()>& check_in);

// The distinct positions after 0, 1, ... `depth` more moves, finished ones included, in a game with
// drops only. It holds two depths of them in memory.
std::vector<std::uint64_t> count_positions(const Game& game, int depth,
                                           const std::function<void()>& check_in);

}  // namespace fourfall
