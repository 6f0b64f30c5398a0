// The value network in floating point, with its gradient descent.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "games/random.hpp"
#include "search/quatro/value_network.hpp"

namespace fourfall::sampling {

// An afterstate that the next player did not win from at once, and the points that it should have.
struct Sample {
  Features features;
  int players;
  float target;
};

// It holds only plain numbers, so that its bytes are a checkpoint.
class Learner {
 public:
  explicit Learner(Random random) {
    const auto fill = [&](Row& row, float largest) {
      for (float& weight : row)
        weight = largest * static_cast<float>(random.below(2001) - 1000) / 1000;
    };
    for (Row& row : by_input_) fill(row, 0.1F);
    fill(outputs_[0], 0.1F);
    outputs_.fill(outputs_[0]);
  }

  // One step of stochastic gradient descent on the squared error, which it returns.
  float learn(const Sample& sample, float rate) {
    Row units{};
    for (const int input : sample.features) {
      FOURFALL_UNROLL
      for (int unit = 0; unit < kUnits; ++unit) units[unit] += by_input_[input][unit];
    }
    Row& output = outputs_[sample.players - 2];
    float error = (1.0F / static_cast<float>(sample.players)) - sample.target;
    for (int unit = 0; unit < kUnits; ++unit) error += std::max(units[unit], 0.0F) * output[unit];
    Row step{};
    for (int unit = 0; unit < kUnits; ++unit) {
      step[unit] = units[unit] > 0 ? rate * error * output[unit] : 0;
      output[unit] -= kOutputRate * rate * error * std::max(units[unit], 0.0F);
    }
    for (const int input : sample.features) {
      FOURFALL_UNROLL
      for (int unit = 0; unit < kUnits; ++unit) by_input_[input][unit] -= step[unit];
    }
    return error * error;
  }

  [[nodiscard]] ValueNetwork quantised() const {
    ValueNetwork network{};
    for (int input = 0; input < Features::kInputs; ++input)
      network.by_input[input] = rounded(by_input_[input], ValueNetwork::kOne);
    for (int output = 0; output < ValueNetwork::kOutputs; ++output)
      network.outputs[output] = rounded(outputs_[output], ValueNetwork::kOutputOne);
    return network;
  }

 private:
  static constexpr int kUnits = ValueNetwork::kUnits;
  // Every sample moves the output weights, but only a few inputs', so those learn more slowly.
  static constexpr float kOutputRate = 0.02F;
  using Row = std::array<float, kUnits>;

  static ValueNetwork::Row rounded(const Row& row, float one) {
    constexpr long kLargest = ValueNetwork::kLargestWeight;
    ValueNetwork::Row whole{};
    for (int unit = 0; unit < kUnits; ++unit)
      whole[unit] =
          static_cast<std::int16_t>(std::clamp(std::lround(row[unit] * one), -kLargest, kLargest));
    return whole;
  }

  std::array<Row, Features::kInputs> by_input_{};
  std::array<Row, ValueNetwork::kOutputs> outputs_{};
};

}  // namespace fourfall::sampling
