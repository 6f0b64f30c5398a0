// Evaluates a disc position within a budget: proof first, and a guess for whatever is left.
#pragma once

#include <memory>
#include <vector>

#include "games/disc/actions.hpp"
#include "games/disc/rules.hpp"
#include "search/exact_search.hpp"
#include "search/play/search.hpp"

namespace fourfall {

class DiscSolver {
 public:
  DiscSolver(const Variant& variant, std::size_t memory_bytes);

  [[nodiscard]] const Variant& variant() const { return variant_; }

  // One evaluation, or under `each_move` one for each legal move in the order of their actions.
  std::vector<Evaluation> evaluate(const disc::Position& position, const Request& request,
                                   NodeCounter& counter, ThreadRole role);

  // As `evaluate` under `each_move`, but it may leave out the moves that are neither `played`,
  // which must be legal, nor among the best. Showing that a move is worse costs far less than
  // finding its value.
  std::vector<Evaluation> compare_with_best(const disc::Position& position, int played,
                                            const Request& request, NodeCounter& counter,
                                            ThreadRole role);

  void restore(std::span<const Fact> facts) { search_->restore(facts); }

 private:
  [[nodiscard]] disc::Move move_of(const disc::Position& position, int action) const;
  [[nodiscard]] disc::Position after(const disc::Position& position, disc::Move move) const;
  [[nodiscard]] std::optional<Evaluation> final_result(const disc::Position& position) const;
  Evaluation evaluate_position(const disc::Position& position, const Request& request,
                               NodeCounter& counter, ThreadRole role);
  std::vector<Evaluation> evaluate_moves(const disc::Position& position, const Request& request,
                                         NodeCounter& counter, ThreadRole role);
  Evaluation prove_move(const disc::Position& position, disc::Move move, const Request& request,
                        NodeCounter& counter, ThreadRole role);
  bool looks_clear(const disc::Position& position, const Request& request, NodeCounter& counter,
                   ThreadRole role);
  void advise(const disc::Position& position, const Request& request, Proof& proof,
              NodeCounter& counter, ThreadRole role);
  std::vector<int> unrefuted_actions(const disc::Position& position, const Request& request,
                                     NodeCounter& counter);
  void estimate_moves(const disc::Position& position, const Request& request,
                      std::vector<Evaluation>& moves, NodeCounter& counter, ThreadRole role);

  Variant variant_;
  disc::AnyRules rules_;
  disc::Actions actions_;
  std::unique_ptr<ExactSearch> search_;
  play::Workspace play_;
};

}  // namespace fourfall
