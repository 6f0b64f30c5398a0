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

 private:
  [[nodiscard]] std::optional<Evaluation> final_result(const disc::AnyState& state) const;
  Evaluation evaluate_position(const disc::AnyState& state, const Request& request, Meter& meter,
                               Role role);
  std::vector<Evaluation> evaluate_moves(const disc::AnyState& state, const Request& request,
                                         Meter& meter, Role role);
  Evaluation prove_move(const disc::AnyState& state, disc::Move move, bool weak, Meter& meter,
                        Role role);
  void advise(const disc::AnyState& state, Proof& proof, Meter& meter);
  void estimate_moves(const disc::AnyState& state, std::vector<Evaluation>& moves,
                      Meter& meter) const;

  Variant variant_;
  disc::AnyRules rules_;
  disc::Actions actions_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace fourfall
