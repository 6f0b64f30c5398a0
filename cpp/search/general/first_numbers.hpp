// The proof numbers of a position that has not been searched: the better it looks for a player, the
// less work their win should take, and the more the other's. They only steer the search.
#pragma once

#include <bit>
#include <optional>

#include "search/general/proof_number_table.hpp"
#include "search/network/cost_network.hpp"

namespace fourfall::general {

template <disc::GameRules R>
class FirstNumbers {
 public:
  // Without a network, the guess is a count of lines and threats.
  explicit FirstNumbers(const network::CostNetwork* network) {
    if (network != nullptr) network_.emplace(*network);
  }

  ProofNumbers of(const R& rules, const typename R::State& state, int attacker) {
    const bool attacking = state.mover == attacker;
    return network_ ? by_network(network_->costs_of(rules, state), attacking)
                    : by_count(rules, state, attacking);
  }

 private:
  // About 2 to the power `numerator / denominator`, written straight into a float's bits so that
  // every machine agrees.
  static float power_of_two(int numerator, int denominator) {
    return std::bit_cast<float>((127 << 23) + (numerator * ((1 << 23) / denominator)));
  }

  // The fourth roots of the proof sizes that the network predicts. The sizes themselves would keep
  // the search for too long on a line that the network has misjudged.
  static ProofNumbers by_network(const network::Costs& costs, bool attacking) {
    using enum network::Claim;
    constexpr int kCostThatDoubles = 4 * network::kOne;
    return {power_of_two(costs[attacking ? kMoverWins : kOtherWins], kCostThatDoubles),
            power_of_two(costs[attacking ? kMoverDoesNotWin : kOtherDoesNotWin], kCostThatDoubles)};
  }

  static ProofNumbers by_count(const R& rules, const typename R::State& state, bool attacking) {
    constexpr int kThreatened = 100;
    constexpr int kAdvantageThatDoubles = 80;
    // What the parts see, such as powers in hand, counts twice: it also widens the tree.
    const int advantage = disc::advantage(rules, state) + disc::parts_advantage(rules, state) -
                          (disc::is_threatened(rules, state) ? kThreatened : 0);
    const float ratio = power_of_two(std::clamp(attacking ? advantage : -advantage, -1000, 1000),
                                     kAdvantageThatDoubles);
    return {1 + (1 / ratio), 1 + ratio};
  }

  std::optional<network::CostEvaluator<typename R::Bits>> network_;
};

}  // namespace fourfall::general
