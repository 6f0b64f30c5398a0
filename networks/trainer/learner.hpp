// A network in floating point, and how it learns: backpropagation, and steps by Adam.
#pragma once

#include <cmath>
#include <cstring>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "games/random.hpp"
#include "search/network/layers.hpp"

namespace fourfall::network {

template <std::size_t Size>
using Layer = std::array<float, Size>;

// A number between 0 and 1.
inline float uniform(Random& random) {
  return (static_cast<float>(random.next() >> 44) + 0.5F) / (1 << 20);
}

// Floats that start on a cache line, so that no vector instruction reads two lines.
class Floats {
 public:
  explicit Floats(std::size_t size) : lines_((size / 16) + 1), size_(size) {}

  float& operator[](std::size_t i) { return reinterpret_cast<float*>(lines_.data())[i]; }
  const float& operator[](std::size_t i) const {
    return reinterpret_cast<const float*>(lines_.data())[i];
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  std::span<float> all() { return {&(*this)[0], size_}; }

 private:
  struct alignas(64) Line {
    Layer<16> values;
  };

  std::vector<Line> lines_;
  std::size_t size_;
};

template <std::size_t FirstUnits>
class Learner {
 public:
  Learner(std::size_t inputs, float first_output, Random& random)
      : first_bias_(inputs * FirstUnits),
        weights_(Layers<FirstUnits>::weight_count(inputs)),
        gradient_(weights_.size()),
        momentum_(weights_.size()),
        variance_(weights_.size()),
        studied_(inputs) {
    for (std::size_t i = 0; i < weights_.size(); ++i)
      weights_[i] = ((2 * uniform(random)) - 1) * (i < second_ ? 0.07F : 0.2F);
    std::fill_n(&weights_[second_bias_], kSecondUnits, 0.5F);
    std::fill_n(&weights_[output_bias_], kOutputs, first_output);
  }

  // Adds the gradient of one example, given the inputs that are on. `errors_of(outputs)` gives the
  // slope of the loss at each output. Returns the sum of their squares.
  template <class Loss>
  float study(std::span<const int> inputs, Loss errors_of) {
    auto first = sum_of_rows(inputs);
    rectify(first);
    auto second = forward<kSecondUnits>(first, second_, second_bias_);
    rectify(second);
    const Layer<kOutputs> errors = errors_of(forward<kOutputs>(second, outputs_, output_bias_));
    const auto slopes =
        backward(first, backward(second, errors, outputs_, output_bias_), second_, second_bias_);
    add_to_rows(inputs, slopes);
    return std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.F);
  }

  // Moves the weights against the gradient gathered so far. Inputs that were never on are left.
  void step(float rate) {
    for (std::size_t input = 0; input < studied_.size(); ++input) {
      if (std::exchange(studied_[input], 0) != 0)
        step(rate, input * FirstUnits, (input + 1) * FirstUnits);
    }
    step(rate, first_bias_, weights_.size());
  }

  // The weights as `Layers` reads them. Those that have learnt nothing are 0, which compresses.
  [[nodiscard]] std::string rounded() const {
    std::vector<std::int16_t> whole(weights_.size());
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const bool multiplies =
          (second_ <= i && i < second_bias_) || (outputs_ <= i && i < output_bias_);
      const float scale = multiplies ? 1 << kWeightShift : kOne;
      whole[i] = static_cast<std::int16_t>(variance_[i] > 0 ? std::rint(weights_[i] * scale) : 0);
    }
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const char*>(whole.data()), 2 * whole.size()};
  }

  // All that must be kept to go on learning.
  std::array<std::span<float>, 3> state() {
    return {weights_.all(), momentum_.all(), variance_.all()};
  }

 private:
  // Most of the time goes into these two. A row of the first layer stays in vector registers.
  using Vector [[gnu::vector_size(64), gnu::may_alias]] = float;
  static constexpr std::size_t kVectors = FirstUnits / 16;

  Layer<FirstUnits> sum_of_rows(std::span<const int> inputs) const {
    const auto* rows = reinterpret_cast<const Vector*>(&weights_[0]);
    Vector sums[kVectors];
    for (std::size_t i = 0; i < kVectors; ++i) sums[i] = rows[(first_bias_ / 16) + i];
    for (const int input : inputs) {
      for (std::size_t i = 0; i < kVectors; ++i) sums[i] += rows[(input * kVectors) + i];
    }
    return std::bit_cast<Layer<FirstUnits>>(sums);
  }

  void add_to_rows(std::span<const int> inputs, const Layer<FirstUnits>& slopes) {
    auto* rows = reinterpret_cast<Vector*>(&gradient_[0]);
    Vector added[kVectors];
    std::memcpy(added, slopes.data(), sizeof added);
    for (std::size_t i = 0; i < kVectors; ++i) rows[(first_bias_ / 16) + i] += added[i];
    for (const int input : inputs) {
      for (std::size_t i = 0; i < kVectors; ++i) rows[(input * kVectors) + i] += added[i];
      studied_[input] = 1;
    }
  }

  template <std::size_t Size>
  static void add(float* __restrict sums, const float* __restrict values, float times) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Size; ++i) sums[i] += times * values[i];
  }

  template <std::size_t Size>
  static void rectify(Layer<Size>& units) {
    for (float& unit : units) unit = std::clamp(unit, 0.F, static_cast<float>(kLargestUnit) / kOne);
  }

  template <std::size_t Size, std::size_t Below>
  [[nodiscard]] Layer<Size> forward(const Layer<Below>& below, std::size_t rows,
                                    std::size_t bias) const {
    Layer<Size> units{};
    for (std::size_t unit = 0; unit < Size; ++unit) {
      float sum = weights_[bias + unit];
      for (std::size_t i = 0; i < Below; ++i) sum += weights_[rows + (unit * Below) + i] * below[i];
      units[unit] = sum;
    }
    return units;
  }

  // Adds one layer's gradient, and returns the slopes of the layer below.
  template <std::size_t Size, std::size_t Below>
  Layer<Below> backward(const Layer<Below>& below, const Layer<Size>& slopes, std::size_t rows,
                        std::size_t bias) {
    Layer<Below> slopes_below{};
    for (std::size_t unit = 0; unit < Size; ++unit) {
      if (slopes[unit] == 0) continue;
      gradient_[bias + unit] += slopes[unit];
      add<Below>(&gradient_[rows + (unit * Below)], below.data(), slopes[unit]);
      add<Below>(slopes_below.data(), &weights_[rows + (unit * Below)], slopes[unit]);
    }
    for (std::size_t i = 0; i < Below; ++i) slopes_below[i] = below[i] > 0 ? slopes_below[i] : 0;
    return slopes_below;
  }

  void step(float rate, std::size_t first, std::size_t end) {
    constexpr float kLargest = static_cast<float>(kLargestWeight) / (1 << kWeightShift);
    constexpr float kDecay = 0.01F;
    for (std::size_t i = first; i < end; ++i) {
      const float slope = std::exchange(gradient_[i], 0);
      momentum_[i] += 0.1F * (slope - momentum_[i]);
      variance_[i] += 0.002F * ((slope * slope) - variance_[i]);
      const float change =
          (momentum_[i] / std::sqrt(variance_[i] + 1e-3F)) + (kDecay * weights_[i]);
      weights_[i] = std::min(std::max(weights_[i] - (rate * change), -kLargest), kLargest);
    }
  }

  // Where each of the members of `Layers` starts among the weights.
  std::size_t first_bias_;
  std::size_t second_ = first_bias_ + FirstUnits;
  std::size_t second_bias_ = second_ + (kSecondUnits * FirstUnits);
  std::size_t outputs_ = second_bias_ + kSecondUnits;
  std::size_t output_bias_ = outputs_ + (std::size_t{kOutputs} * kSecondUnits);

  Floats weights_;
  Floats gradient_;
  Floats momentum_;
  Floats variance_;
  std::vector<std::uint8_t> studied_;  // whether each input has been on since the last step
};

// Calls `visit(plane, bit)` for each input that is on.
void for_each_input(const auto& inputs, auto visit) {
  for (int plane = 0; plane < std::ssize(inputs); ++plane) {
    for (auto bits = inputs[plane]; bits; bits = without_lowest(bits))
      visit(plane, lowest_index(bits));
  }
}

}  // namespace fourfall::network
