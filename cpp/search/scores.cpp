#include "search/scores.hpp"

#include <algorithm>

#include "games/disc/position_text.hpp"
#include "games/errors.hpp"

namespace fourfall {
namespace {

std::int8_t score_byte(const Evaluation& found, bool weak) {
  if (!found.exact) return kUnknownScore;
  return static_cast<std::int8_t>(weak ? static_cast<int>(found.lower)
                                       : found.score.value_or(kUnknownScore));
}

}  // namespace

void score_boards(Solver& solver, const Variant& variant, std::span<const std::int8_t> boards,
                  Request request, std::span<std::int8_t> scores, const CheckIn& check_in) {
  variant.require_scores();
  constexpr std::size_t kBoardsPerCheck = 16384;
  const auto cells = static_cast<std::size_t>(variant.shape.cell_count());
  const auto columns = static_cast<std::size_t>(variant.shape.columns);
  const std::size_t count = boards.size() / cells;
  const auto board = [&](std::size_t index) {
    return disc::read_cells(variant, boards.subspan(index * cells, cells));
  };

  request.stops = request.stops.value_or(solver.stops());
  const disc::AnyRules rules(variant);
  std::ranges::fill(scores, kUnknownScore);
  for (std::size_t index = 0; index < count; ++index) {
    if (request.stops != solver.stops()) return;
    std::ranges::fill(scores.subspan(index * columns, columns), kIllegalScore);
    if (check_in && index % kBoardsPerCheck == 0) check_in();
    try {
      rules.moves(board(index)).for_each([&](disc::Move move) {
        scores[(index * columns) + rules.column_of(move)] = kUnknownScore;
      });
    } catch (const InputError& error) {
      throw InputError(error.kind, "boards[" + std::to_string(index) + "] is a " + error.what());
    }
  }

  request.each_move = true;
  request.advice = false;
  const auto store = [&](std::size_t index, const std::vector<Evaluation>& moves) {
    for (const Evaluation& move : moves)
      scores[(index * columns) + move.action.value_or(0)] = score_byte(move, request.weak);
  };
  solver.evaluate({variant, count, [&](std::size_t index) { return Position{{board(index)}}; }},
                  request, {store}, check_in);
}

void score_states(Solver& solver, const Variant& variant,
                  std::span<const std::optional<disc::AnyState>> states, Request request,
                  const std::function<void(std::span<const std::int8_t>)>& receive,
                  const CheckIn& check_in) {
  variant.require_scores();
  request.each_move = request.advice = false;
  std::vector<std::int8_t> scores(states.size(), kIllegalScore);
  const auto position = [&](std::size_t index) {
    return states[index] ? std::optional(Position{{*states[index]}}) : std::nullopt;
  };
  const auto store = [&](std::size_t index, const std::vector<Evaluation>& found) {
    scores[index] = score_byte(found.front(), request.weak);
  };
  std::size_t known = 0;
  std::size_t delivered = 0;
  const auto deliver_known = [&] {
    const std::size_t first = std::exchange(delivered, known);
    if (first < known) receive(std::span(scores).subspan(first, known - first));
    if (check_in) check_in();
  };
  solver.evaluate({variant, states.size(), position}, request,
                  {store, [&](std::size_t index) { known = index + 1; }}, deliver_known);
  deliver_known();
}

void score_frontier(Solver& solver, const book::Frontier& frontier, std::size_t first,
                    std::span<std::int8_t> scores, Request request, const CheckIn& check_in) {
  request.each_move = request.advice = request.weak = false;
  request.among_neighbours = true;
  std::ranges::fill(scores, kUnknownScore);
  const auto position = [&](std::size_t index) {
    return Position{{frontier.state_at(first + index)}};
  };
  const auto store = [&](std::size_t index, const std::vector<Evaluation>& found) {
    scores[index] = score_byte(found.front(), false);
  };
  solver.evaluate({frontier.index().variant(), scores.size(), position}, request, {store},
                  check_in);
}

}  // namespace fourfall
