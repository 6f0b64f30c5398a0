// Evaluates a disc position within a budget: proof first, and a guess for whatever is left.
#pragma once

#include <memory>
#include <vector>

#include "games/disc/actions.hpp"
#include "search/engine.hpp"

namespace fourfall {

class DiscSolver {
 public:
  DiscSolver(const Variant& variant, std::size_t memory_bytes);

  [[nodiscard]] const Variant& variant() const { return variant_; }

  // One evaluation, or under `each_move` one for each legal move in the order of their actions.
  std::vector<Evaluation> evaluate(const disc::AnyState& state, const Request& request,
                                   Meter& meter, Role role);

  // As `evaluate` under `each_move`, but it may leave out the moves that are neither `played`,
  // which must be legal, nor among the best. Showing that a move is worse costs far less than
  // finding its value.
  std::vector<Evaluation> compare_with_best(const disc::AnyState& state, int played,
                                            const Request& request, Meter& meter, Role role);

 private:
  [[nodiscard]] std::optional<Evaluation> final_result(const disc::AnyState& state) const;
  Evaluation evaluate_position(const disc::AnyState& state, const Request& request, Meter& meter,
                               Role role);
  std::vector<Evaluation> evaluate_moves(const disc::AnyState& state, const Request& request,
                                         Meter& meter, Role role);
  Evaluation prove_move(const disc::AnyState& state, disc::Move move, const Request& request,
                        Meter& meter, Role role);
  void advise(const disc::AnyState& state, Proof& proof, Meter& meter);
  void estimate_moves(const disc::AnyState& state, std::vector<Evaluation>& moves,
                      Meter& meter) const;

  Variant variant_;
  disc::AnyRules rules_;
  disc::Actions actions_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace fourfall
