// Runs a network for one thread. The first layer is updated incrementally, as in NNUE: positions
// that a search meets one after another share most inputs, so only the differences are added up.
#pragma once

#include "search/network/layers.hpp"

namespace fourfall::network {

template <int FirstUnits, int Planes, class Bits>
class Accumulator {
 public:
  // The inputs are numbered from `first_input`, a plane at a time.
  Accumulator(const Layers<FirstUnits>& layers, int plane_size, int first_input = 0)
      : sums_(layers.first_bias),
        layers_(layers),
        by_input_(&layers.by_input[first_input]),
        plane_size_(plane_size) {}

  FOURFALL_NOINLINE std::array<int, kOutputs> outputs_for(const std::array<Bits, Planes>& inputs) {
    const auto first = rectified(update(inputs), kLargestUnit);
    std::array<int, kSecondUnits> sums;
    for (int unit = 0; unit < kSecondUnits; unit += 4)
      std::ranges::copy(four_dots(first, &layers_.second[unit]), &sums[unit]);
    Row<kSecondUnits> second;
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kSecondUnits; ++unit) {
      const int sum = (sums[unit] >> kWeightShift) + layers_.second_bias.values[unit];
      second.values[unit] = static_cast<std::int16_t>(std::min(std::max(sum, 0), +kLargestUnit));
    }
    auto outputs = four_dots(second, layers_.outputs.data());
    for (int output = 0; output < kOutputs; ++output)
      outputs[output] = (outputs[output] >> kWeightShift) + layers_.output_bias.values[output];
    return outputs;
  }

 private:
  FOURFALL_INLINE Row<FirstUnits> update(const std::array<Bits, Planes>& inputs) {
    Row<FirstUnits> sums;
    copy(sums_, sums);
    const auto add_rows = [&](int plane, Bits bits, int sign) FOURFALL_INLINE_LAMBDA {
      for (; bits; bits = without_lowest(bits)) {
        const auto& row = by_input_[(plane * plane_size_) + lowest_index(bits)].values;
        for (int unit = 0; unit < FirstUnits; ++unit)
          sums.values[unit] = static_cast<std::int16_t>(sums.values[unit] + (sign * row[unit]));
      }
    };
    for (int plane = 0; plane < Planes; ++plane) {
      add_rows(plane, inputs[plane] & ~inputs_[plane], 1);
      add_rows(plane, inputs_[plane] & ~inputs[plane], -1);
      inputs_[plane] = inputs[plane];
    }
    copy(sums, sums_);
    return sums;
  }

  // The sums of the first layer for the last inputs. They wrap round, so their order is free.
  Row<FirstUnits> sums_;
  std::array<Bits, Planes> inputs_{};
  const Layers<FirstUnits>& layers_;
  const Row<FirstUnits>* by_input_;
  int plane_size_;
};

}  // namespace fourfall::network
