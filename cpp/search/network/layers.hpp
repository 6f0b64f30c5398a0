// What the networks have in common: two hidden layers and four outputs, in integers so that every
// processor gets the same guesses.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "board/geometry.hpp"
#include "search/network/inputs.hpp"
#include "search/network/rows.hpp"

namespace fourfall::network {

inline constexpr int kSecondUnits = 16;
inline constexpr int kOutputs = 4;

// The value of a unit or an output counts in 256ths.
inline constexpr int kOne = 256;

// The weights after the first layer count in 512ths. These limits keep every sum within 32 bits.
inline constexpr int kWeightShift = 9;
inline constexpr int kLargestWeight = 2047;
inline constexpr int kLargestUnit = 4095;

// The inputs of each plane: one for each bit of a bitboard of this shape.
constexpr int plane_size(const Shape& shape) { return shape.bit_count() <= 64 ? 64 : 128; }

template <int FirstUnits>
struct Layers {
  // From every weight as 16 bits, low byte first, in the order of the members below. Throws
  // std::invalid_argument if their number is wrong, or one is out of range.
  Layers(std::size_t inputs, std::string_view weights) : by_input(inputs) {
    if (weights.size() != 2 * weight_count(inputs))
      throw std::invalid_argument("the number of weights is wrong");
    const auto read = [&](auto& row) {
      int largest = 0;
      for (std::size_t i = 0; i < row.values.size(); ++i) {
        row.values[i] = static_cast<std::int16_t>(static_cast<std::uint8_t>(weights[2 * i]) |
                                                  weights[(2 * i) + 1] * 256);
        largest = std::max(largest, std::abs(row.values[i]));
      }
      if (largest > kLargestWeight) throw std::invalid_argument("a weight is too large");
      weights.remove_prefix(2 * row.values.size());
    };
    std::ranges::for_each(by_input, read);
    read(first_bias);
    std::ranges::for_each(second, read);
    read(second_bias);
    std::ranges::for_each(outputs, read);
    read(output_bias);
  }

  static constexpr std::size_t weight_count(std::size_t inputs) {
    return ((inputs + 1 + kSecondUnits) * FirstUnits) + ((1 + kOutputs) * kSecondUnits) + kOutputs;
  }

  // The rest of the network, given the sums of its first layer.
  [[nodiscard]] FOURFALL_INLINE std::array<int, kOutputs> outputs_from(
      const Row<FirstUnits>& first_sums) const {
    const auto first = rectified(first_sums, kLargestUnit);
    std::array<int, kSecondUnits> sums;
    for (int unit = 0; unit < kSecondUnits; unit += 4)
      std::ranges::copy(four_dots(first, &second[unit]), &sums[unit]);
    Row<kSecondUnits> units;
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kSecondUnits; ++unit) {
      const int sum = (sums[unit] >> kWeightShift) + second_bias.values[unit];
      units.values[unit] = static_cast<std::int16_t>(std::min(std::max(sum, 0), +kLargestUnit));
    }
    auto found = four_dots(units, outputs.data());
    for (int output = 0; output < kOutputs; ++output)
      found[output] = (found[output] >> kWeightShift) + output_bias.values[output];
    return found;
  }

  std::vector<Row<FirstUnits>> by_input;
  Row<FirstUnits> first_bias{};
  std::array<Row<FirstUnits>, kSecondUnits> second{};
  Row<kSecondUnits> second_bias{};
  std::array<Row<kSecondUnits>, kOutputs> outputs{};
  Row<kOutputs> output_bias{};
};

}  // namespace fourfall::network
