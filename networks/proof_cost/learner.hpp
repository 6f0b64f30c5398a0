// The network in floating point, and how it learns: squared error, minimised by Adam.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "games/random.hpp"
#include "search/network/network.hpp"

namespace fourfall::network {

// A position, and the cost of each claim as a binary logarithm.
template <class Bits>
struct Example {
  Inputs<Bits> inputs;
  std::array<float, kClaims> costs;
};

class Learner {
 public:
  Learner(const Shape& shape, Random& random)
      : first_bias_(std::size_t{kPlanes} * plane_size(shape) * kFirstUnits),
        weights_(Network::weight_count(shape)),
        gradient_(weights_.size()),
        momentum_(weights_.size()),
        variance_(weights_.size()) {
    for (std::size_t i = 0; i < weights_.size(); ++i)
      weights_[i] = static_cast<float>(random.below(2001) - 1000) / (i < second_ ? 10'000 : 4000);
    std::fill_n(&weights_[second_bias_], kSecondUnits, 0.5F);
    std::fill_n(&weights_[output_bias_], kClaims, 2.0F);
  }

  // Adds the example's gradient, and returns its squared error.
  template <class Bits>
  float study(const Example<Bits>& example) {
    rows_.assign(1, first_bias_);
    for (int plane = 0; plane < kPlanes; ++plane) {
      for (Bits bits = example.inputs[plane]; bits; bits = without_lowest(bits))
        rows_.push_back(((plane * 8 * sizeof(Bits)) + lowest_index(bits)) * kFirstUnits);
    }
    Layer<kFirstUnits> first{};
    for (const std::size_t row : rows_) add(first.data(), &weights_[row], 1, kFirstUnits);
    rectify(first);
    auto second = forward<kSecondUnits>(first, second_, second_bias_);
    rectify(second);
    auto errors = forward<kClaims>(second, outputs_, output_bias_);
    float loss = 0;
    for (int claim = 0; claim < kClaims; ++claim) {
      errors[claim] -= example.costs[claim] / kCostPerOutput;
      // The search cuts costs off at the greatest, so more than that is no error.
      if (example.costs[claim] * kOne >= kGreatestCost)
        errors[claim] = std::min(errors[claim], 0.F);
      loss += errors[claim] * errors[claim];
    }
    const auto slopes =
        backward(first, backward(second, errors, outputs_, output_bias_), second_, second_bias_);
    for (const std::size_t row : rows_) add(&gradient_[row], slopes.data(), 1, kFirstUnits);
    return loss * kCostPerOutput * kCostPerOutput / static_cast<float>(kClaims);
  }

  // Moves the weights against the gradient gathered so far.
  void step(float rate) {
    constexpr float kLargest = static_cast<float>(kLargestWeight) / (1 << kWeightShift);
    constexpr float kDecay = 0.01F;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const float slope = std::exchange(gradient_[i], 0);
      momentum_[i] += 0.1F * (slope - momentum_[i]);
      variance_[i] += 0.002F * ((slope * slope) - variance_[i]);
      const float change =
          (momentum_[i] / std::sqrt(variance_[i] + 1e-3F)) + (kDecay * weights_[i]);
      weights_[i] = std::min(std::max(weights_[i] - (rate * change), -kLargest), kLargest);
    }
  }

  // The weights as `Network` reads them.
  [[nodiscard]] std::string rounded() const {
    std::string bytes;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const bool multiplies =
          (second_ <= i && i < second_bias_) || (outputs_ <= i && i < output_bias_);
      const long value = std::lrint(weights_[i] * (multiplies ? 1 << kWeightShift : kOne));
      bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
    }
    return bytes;
  }

  // All that must be kept to go on learning.
  std::array<std::span<float>, 3> state() { return {weights_, momentum_, variance_}; }

 private:
  template <std::size_t Size>
  using Layer = std::array<float, Size>;

  static void add(float* __restrict sums, const float* values, float times, int size) {
    for (int i = 0; i < size; ++i) sums[i] += times * values[i];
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
      add(&gradient_[rows + (unit * Below)], below.data(), slopes[unit], Below);
      add(slopes_below.data(), &weights_[rows + (unit * Below)], slopes[unit], Below);
    }
    for (std::size_t i = 0; i < Below; ++i) slopes_below[i] = below[i] > 0 ? slopes_below[i] : 0;
    return slopes_below;
  }

  // Where each of the members of `Network` starts among the weights.
  std::size_t first_bias_;
  std::size_t second_ = first_bias_ + kFirstUnits;
  std::size_t second_bias_ = second_ + (std::size_t{kSecondUnits} * kFirstUnits);
  std::size_t outputs_ = second_bias_ + kSecondUnits;
  std::size_t output_bias_ = outputs_ + (std::size_t{kClaims} * kSecondUnits);

  std::vector<float> weights_;
  std::vector<float> gradient_;
  std::vector<float> momentum_;
  std::vector<float> variance_;
  std::vector<std::size_t> rows_;  // those of the inputs that are on
};

}  // namespace fourfall::network
