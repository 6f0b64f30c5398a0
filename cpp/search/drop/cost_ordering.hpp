// Move ordering by the grid's own proof cost network, where it has one. That sees the whole grid,
// and takes several times as long as the small network, so it serves only the largest subtrees.
#pragma once

#include <optional>

#include "search/drop/network_inputs.hpp"
#include "search/network/cost_network.hpp"

namespace fourfall::drop {

template <class Bits>
class CostOrdering {
 public:
  explicit CostOrdering(const network::CostNetwork* network) {
    if (network != nullptr) evaluator_.emplace(*network);
  }

  [[nodiscard]] bool repays(int depth) const { return depth >= kLeastDepth && evaluator_; }

  // To be added to the rating of the move that leads to `child`, in a question with this target.
  template <class G>
  FOURFALL_NOINLINE int rate(const G& geometry, const Node<Bits>& child, int target) {
    const network::Costs costs = evaluator_->costs_of(child.free % 2, inputs_of(geometry, child));
    const int cost = costs[target > 0 ? network::kOtherWins : network::kMoverDoesNotWin];
    return -cost * kRatingPerDoubling / network::kOne;
  }

 private:
  static constexpr int kLeastDepth = 21;
  static constexpr int kRatingPerDoubling = 250;  // of the proof's size

  std::optional<network::CostEvaluator<Bits>> evaluator_;
};

}  // namespace fourfall::drop
