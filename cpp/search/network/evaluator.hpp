// Runs a network for one thread. The first layer is updated incrementally, as in NNUE: positions
// that a search meets one after another share most inputs, so only the differences are added up.
#pragma once

#include "search/network/network.hpp"

namespace fourfall::network {

using Costs = std::array<int, kClaims>;

template <class Bits>
class Evaluator {
 public:
  explicit Evaluator(const Network& network)
      : network_(network), plane_size_(plane_size(network.shape)) {
    accumulators_.fill({network.first_bias, {}});
  }

  template <disc::GameRules R>
  FOURFALL_NOINLINE Costs costs_of(const R& rules, const typename R::State& state) {
    return costs_of(inputs_of(rules, state), state.mover);
  }

  FOURFALL_NOINLINE Costs costs_of(const Inputs<Bits>& inputs, int mover) {
    const auto first = rectified(update(accumulators_[mover], inputs), kLargestUnit);
    std::array<int, kSecondUnits> sums;
    for (int unit = 0; unit < kSecondUnits; unit += 4)
      std::ranges::copy(four_dots(first, &network_.second[unit]), &sums[unit]);
    Row<kSecondUnits> second;
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kSecondUnits; ++unit) {
      const int sum = (sums[unit] >> kWeightShift) + network_.second_bias.values[unit];
      second.values[unit] = static_cast<std::int16_t>(std::min(std::max(sum, 0), +kLargestUnit));
    }
    Costs costs = four_dots(second, network_.outputs.data());
    for (int claim = 0; claim < kClaims; ++claim) {
      const int output = (costs[claim] >> kWeightShift) + network_.output_bias.values[claim];
      costs[claim] = std::clamp(output * kCostPerOutput, 0, kGreatestCost);
    }
    return costs;
  }

 private:
  // The sums of the first layer for some inputs. They wrap round, so their order does not matter.
  struct Accumulator {
    Row<kFirstUnits> sums;
    Inputs<Bits> inputs;
  };

  FOURFALL_INLINE Row<kFirstUnits> update(Accumulator& last, const Inputs<Bits>& inputs) const {
    Row<kFirstUnits> sums;
    copy(last.sums, sums);
    const auto add_rows = [&](int plane, Bits bits, int sign) FOURFALL_INLINE_LAMBDA {
      for (; bits; bits = without_lowest(bits)) {
        const auto& row = network_.by_input[(plane * plane_size_) + lowest_index(bits)].values;
        for (int unit = 0; unit < kFirstUnits; ++unit)
          sums.values[unit] = static_cast<std::int16_t>(sums.values[unit] + (sign * row[unit]));
      }
    };
    for (int plane = 0; plane < kPlanes; ++plane) {
      add_rows(plane, inputs[plane] & ~last.inputs[plane], 1);
      add_rows(plane, last.inputs[plane] & ~inputs[plane], -1);
      last.inputs[plane] = inputs[plane];
    }
    copy(sums, last.sums);
    return sums;
  }

  const Network& network_;
  int plane_size_;
  std::array<Accumulator, 2> accumulators_;  // by the player to move, who changes every input
};

}  // namespace fourfall::network
