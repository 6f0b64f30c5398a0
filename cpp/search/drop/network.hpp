// The shape of the small network that rates moves: one hidden layer, in 16-bit integers so that
// every processor gets the same ratings.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "search/drop/features.hpp"

namespace fourfall::drop {

inline constexpr int kUnits = 16;

// Larger sizes and depths are too rare on the grid of the training to have weights of their own.
inline constexpr int kLargestSize = 10;
inline constexpr int kLargestDepth = 28;

// A value for each hidden unit.
struct alignas(32) Units {
  std::array<std::int16_t, kUnits> values;

  FOURFALL_INLINE void add(const Units& other, int times = 1) {
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kUnits; ++unit)
      values[unit] = static_cast<std::int16_t>(values[unit] + (other.values[unit] * times));
  }

  [[nodiscard]] FOURFALL_INLINE int rectified_dot(const Units& weights) const {
    int sum = 0;
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kUnits; ++unit)
      sum += std::max<std::int16_t>(values[unit], 0) * weights.values[unit];
    return sum;
  }
};

struct Network {
  std::array<Units, kFeatures> size;
  std::array<Units, kFeatures> presence;  // of at least one cell
  std::array<Units, kCellFacts> cell;
  Units depth;
  Units bias;
  Units output;
};

// A player who must win chooses differently from one who must hold, and the parity of the free
// cells decides which rows suit each. Each such stance has its own network.
inline constexpr int kStances = 4;

constexpr int stance_of(int free, int target) { return (free % 2) + (target > 0 ? 2 : 0); }

}  // namespace fourfall::drop
