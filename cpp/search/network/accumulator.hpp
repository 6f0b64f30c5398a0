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
    return layers_.outputs_from(update(inputs));
  }

 private:
  FOURFALL_INLINE Row<FirstUnits> update(const std::array<Bits, Planes>& inputs) {
    Row<FirstUnits> sums;
    copy(sums_, sums);
    const auto add_rows = [&](int plane, Bits bits, int sign) FOURFALL_INLINE_LAMBDA {
      for (; bits; bits = without_lowest(bits))
        add(sums, by_input_[(plane * plane_size_) + lowest_index(bits)], sign);
    };
    for (int plane = 0; plane < Planes; ++plane) {
      add_rows(plane, inputs[plane] & ~inputs_[plane], 1);
      add_rows(plane, inputs_[plane] & ~inputs[plane], -1);
      inputs_[plane] = inputs[plane];
    }
    copy(sums, sums_);
    return sums;
  }

  // The sums of the first layer for the last inputs.
  Row<FirstUnits> sums_;
  std::array<Bits, Planes> inputs_{};
  const Layers<FirstUnits>& layers_;
  const Row<FirstUnits>* by_input_;
  int plane_size_;
};

}  // namespace fourfall::network
