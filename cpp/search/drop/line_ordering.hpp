// Move ordering by the line network. That takes as long as ten nodes, so it serves only large
// subtrees.
#pragma once

#include <limits>

#include "search/drop/line_inputs.hpp"

namespace fourfall::drop {

// The network's guesses at the moves of one node.
class LineOrdering {
  using Sums = network::Row<network::kLineUnits>;

 public:
  using Guess = std::array<int, network::kOutputs>;

  static constexpr int kLeastDepth = 21;        // that repays it
  static constexpr int kLeastLearntDepth = 17;  // of its examples

  // From these depths on, the history and then the small network add nothing to its guess. They
  // draw on the moves that have lately worked, which deep questions meet too seldom.
  static constexpr int kBeyondHistory = 29;
  static constexpr int kBeyondSmallNetwork = 33;

  FOURFALL_INLINE LineOrdering(const network::LineNetwork& network, const Node<Bits64>& node,
                               int target)
      : layers_(network.layers),
        rows_(&layers_.by_input[LineInputs::first_of(node)]),
        inputs_(node) {
    Sums sums;
    network::copy(layers_.first_bias, sums);
    inputs_.list_shared(target, [&](int input) { network::add(sums, rows_[input]); });
    network::copy(sums, shared_);
  }

  [[nodiscard]] FOURFALL_INLINE Guess guess(const Children<StandardGeometry>& children,
                                            const Features<StandardGeometry>& features,
                                            int index) const {
    Sums sums;
    network::copy(shared_, sums);
    inputs_.list_changes(
        children, features, index, [&](int input) { network::add(sums, rows_[input]); },
        [&](int input) { network::add(sums, rows_[input], -1); });
    return layers_.outputs_from(sums);
  }

  // Trying moves until one succeeds is cheapest in the order of their expected cost for each
  // success, which is success's cost plus failure's over the odds. This is its logarithm, negated.
  static FOURFALL_INLINE int rating_of(const Guess& guess) {
    const int success = guess[network::kCostOfSuccess] * network::kDoublingsPerOutput;
    const int failures = (guess[network::kCostOfFailure] - guess[network::kOddsOfSuccess]) *
                         network::kDoublingsPerOutput;
    // A sum is twice its larger term if they are equal, and little more if they are far apart.
    const int nearness = std::max((5 * network::kOne) - std::abs(success - failures), 0);
    const int cost = std::max(success, failures) + (nearness * nearness / (25 * network::kOne));
    return -cost * kRatingPerDoubling / network::kOne;
  }

  // The odds of the move that is likeliest to reach the target, as a logarithm: 0 is even odds.
  static int best_odds(const network::LineNetwork& network, const Node<Bits64>& node, int target) {
    const auto [children, features] = DescribedChildren(node, target);
    const LineOrdering lines(network, node, target);
    int best = std::numeric_limits<int>::min();
    for (int i = 0; i < children.count; ++i)
      best = std::max(best, lines.guess(children, features, i)[network::kOddsOfSuccess]);
    return best;
  }

 private:
  static constexpr int kRatingPerDoubling = 750;

  const network::Layers<network::kLineUnits>& layers_;
  const Sums* rows_;
  LineInputs inputs_;
  Sums shared_;
};

}  // namespace fourfall::drop
