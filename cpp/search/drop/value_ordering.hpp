// Move ordering by the value network, for the first moves of a very deep question. The small
// networks are fitted on shallower ones, and a move that fails there wastes much of a solve.
#pragma once

#include <optional>

#include "search/drop/network_inputs.hpp"
#include "search/network/value_network.hpp"

namespace fourfall::drop {

template <class Bits>
class ValueOrdering {
 public:
  explicit ValueOrdering(const network::ValueNetwork* network) : network_(network) {}

  [[nodiscard]] bool repays(int depth) const { return depth >= kLeastDepth && network_ != nullptr; }

  // To be added to the rating of the move that leads to `child`. It counts for more the deeper the
  // question is.
  template <class G>
  FOURFALL_NOINLINE int rate(const G& geometry, const Node<Bits>& child, int depth) {
    if (!evaluator_) evaluator_.emplace(*network_);  // most searches never need it
    const auto inputs = network::value_inputs_of_discs<true>(geometry, child.own, child.enemy(),
                                                             inputs_of(geometry, child));
    const int log_odds = evaluator_->value_of(inputs, child.free % 2);
    return -log_odds * (depth - kWeightlessDepth) / 2;
  }

 private:
  static constexpr int kLeastDepth = 33;
  static constexpr int kWeightlessDepth = 29;

  const network::ValueNetwork* network_;
  std::optional<network::ValueEvaluator<Bits>> evaluator_;
};

}  // namespace fourfall::drop
