// Counts the move sequences of a given length (perft) in any game. Such counts check the rules.
#pragma once

#include "search/runtime/budget.hpp"

namespace fourfall {

// The sequences of `depth` moves from `state`. The depth is at least 1.
template <class Rules, class State>
std::uint64_t count_sequences(const Rules& rules, const State& state, int depth,
                              NodeCounter& counter) {
  const auto moves = rules.moves(state);
  if (depth == 1) return moves.size();
  counter.step();
  std::uint64_t count = 0;
  if (depth == 2) {
    moves.for_each([&](auto move) { count += rules.moves(rules.after(state, move)).size(); });
  } else {
    moves.for_each([&](auto move) {
      count += count_sequences(rules, rules.after(state, move), depth - 1, counter);
    });
  }
  return count;
}

}  // namespace fourfall
