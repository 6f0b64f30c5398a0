// Answers as single bytes, for long lists of positions in games that have scores. Each function
// only supplies the positions and the sink of `Solver::evaluate`.
#pragma once

#include <span>

#include "search/book_builder.hpp"
#include "search/solver.hpp"

namespace fourfall {

inline constexpr std::int8_t kIllegalScore = -128;
inline constexpr std::int8_t kUnknownScore = -127;

// Writes a score for each column of each board. Checks every board before solving any, and names
// the first that is impossible.
void score_boards(Solver& solver, const Variant& variant, std::span<const std::int8_t> boards,
                  Request request, std::span<std::int8_t> scores, const CheckIn& check_in);

// Hands over the score of each state, in order and in runs, within a check-in of when it is known.
// A missing state scores kIllegalScore. After a stop, the rest are left out.
void score_states(Solver& solver, const Variant& variant,
                  std::span<const std::optional<disc::AnyState>> states, Request request,
                  const std::function<void(std::span<const std::int8_t>)>& receive,
                  const CheckIn& check_in);

// Writes the score of each position from number `first` on, or kUnknownScore after a stop.
void score_frontier(Solver& solver, const book::Frontier& frontier, std::size_t first,
                    std::span<std::int8_t> scores, Request request, const CheckIn& check_in);

}  // namespace fourfall
