// The value network: a player's expected points in an afterstate, provided that the next player
// cannot win at once. It has one hidden layer, in integers so that every processor gets the same
// values. networks/quatro/ trains it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "search/quatro/features.hpp"

namespace fourfall::sampling {

struct ValueNetwork {
  static constexpr int kUnits = 32;
  static constexpr int kOutputs = quatro::kMaxPlayers - 1;  // one for each number of players
  static constexpr int kOne = 256;            // input weights and units count in 256ths
  static constexpr int kOutputOne = 2048;     // output weights are small, and count in finer steps
  static constexpr int kLargestWeight = 767;  // so that a unit's sum fits in 16 bits
  static_assert(Features::kMostActive * kLargestWeight <= INT16_MAX);

  using Row = std::array<std::int16_t, kUnits>;

  // The output is what the afterstate is worth beyond an even share.
  [[nodiscard]] double value(const Features& features, int players) const {
    const Row units = sum_of_rows(features);
    int sum = 0;
    FOURFALL_KEEP_LOOP
    for (int unit = 0; unit < kUnits; ++unit)
      sum += std::max<std::int16_t>(units[unit], 0) * outputs[players - 2][unit];
    return std::clamp((1.0 / players) + (sum * (1.0 / (kOne * kOutputOne))), 0.0, 1.0);
  }

  alignas(64) std::array<Row, Features::kInputs> by_input;
  std::array<Row, kOutputs> outputs;

 private:
  // The hidden units before they are cut off at 0. GCC does not vectorise the plain loop reliably.
  [[nodiscard]] Row sum_of_rows(const Features& features) const {
    Row units{};
#ifdef __AVX2__
    static_assert(sizeof(Row) == 2 * sizeof(__m256i));
    __m256i low = _mm256_setzero_si256();
    __m256i high = low;
    for (const int input : features) {
      const auto* const row = reinterpret_cast<const __m256i*>(&by_input[input]);
      low = _mm256_add_epi16(low, _mm256_loadu_si256(row));
      high = _mm256_add_epi16(high, _mm256_loadu_si256(row + 1));
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(&units), low);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(&units) + 1, high);
#elif defined(FOURFALL_NEON)
    static_assert(sizeof(Row) == sizeof(int16x8x4_t));
    int16x8x4_t sums{};
    for (const int input : features) {
      const int16x8x4_t row = vld1q_s16_x4(by_input[input].data());
      for (int part = 0; part < 4; ++part)
        sums.val[part] = vaddq_s16(sums.val[part], row.val[part]);
    }
    vst1q_s16_x4(units.data(), sums);
#else
    for (const int input : features) {
      const Row row = by_input[input];
      for (int unit = 0; unit < kUnits; ++unit)
        units[unit] = static_cast<std::int16_t>(units[unit] + row[unit]);
    }
#endif
    return units;
  }
};

}  // namespace fourfall::sampling
