// A proof cost network (after Wu and others, 2022): for one game on one grid, it guesses how large
// the proofs of a position would be. It steers the searches and never decides a value.
#pragma once

#include "search/network/accumulator.hpp"

namespace fourfall::network {

inline constexpr int kCostUnits = 64;

// What a proof can show of a position. There is an output for each.
enum Claim : std::uint8_t { kMoverWins, kMoverDoesNotWin, kOtherWins, kOtherDoesNotWin, kClaims };

// The same claim, once the turn has passed.
constexpr Claim after_turn(Claim claim) { return static_cast<Claim>(claim ^ 2U); }

// A cost is the binary logarithm of a proof's size, in 256ths. A false claim has the greatest.
using Costs = std::array<int, kClaims>;
inline constexpr int kGreatestCost = 32 * kOne;
inline constexpr int kCostPerOutput = 8;

struct CostNetwork {
  CostNetwork(const Shape& grid, std::string_view weights)
      : shape(grid), layers(input_count(grid), weights) {}

  static constexpr int input_count(const Shape& grid) { return kPlanes * plane_size(grid); }

  Shape shape;
  Layers<kCostUnits> layers;
};

// Runs the network for one thread.
template <class Bits>
class CostEvaluator {
 public:
  explicit CostEvaluator(const CostNetwork& network)
      : accumulators_{{{network.layers, plane_size(network.shape)},
                       {network.layers, plane_size(network.shape)}}} {}

  template <disc::GameRules R>
  FOURFALL_NOINLINE Costs costs_of(const R& rules, const typename R::State& state) {
    return costs_of(state.mover, inputs_of(rules, state));
  }

  FOURFALL_INLINE Costs costs_of(int mover, const Inputs<Bits>& inputs) {
    Costs costs = accumulators_[mover].outputs_for(inputs);
    for (int& cost : costs) cost = std::clamp(cost * kCostPerOutput, 0, kGreatestCost);
    return costs;
  }

 private:
  // By the player to move, who changes every input.
  std::array<Accumulator<kCostUnits, kPlanes, Bits>, 2> accumulators_;
};

}  // namespace fourfall::network
