// Rows of 16-bit numbers, and the arithmetic of a network's layers on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "board/lanes.hpp"

namespace fourfall::network {

template <int Size>
struct alignas(32) Row {
  std::array<std::int16_t, Size> values;
};

#ifdef __AVX2__
// A row as vectors. `__m256i` may alias any type, but not once it has been deduced as an `auto`.
template <int Size>
FOURFALL_INLINE __m256i load_vector(const Row<Size>& row, int index) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(&row) + index);
}

template <int Size>
FOURFALL_INLINE void store_vector(Row<Size>& row, int index, __m256i vector) {
  _mm256_store_si256(reinterpret_cast<__m256i*>(&row) + index, vector);
}
#endif

// Copies a row 32 bytes at a time. An assignment writes 16 at a time, which stalls the wider reads
// that follow.
template <int Size>
FOURFALL_INLINE void copy(const Row<Size>& from, Row<Size>& to) {
#ifdef __AVX2__
  for (int i = 0; i < Size / 16; ++i) store_vector(to, i, load_vector(from, i));
#else
  to = from;
#endif
}

// `sign` is 1 or -1. The sums wrap round, so their order is free.
template <int Size>
FOURFALL_INLINE void add(Row<Size>& sums, const Row<Size>& row, int sign = 1) {
#ifdef __AVX2__
  for (int i = 0; i < Size / 16; ++i) {
    const __m256i sum = load_vector(sums, i);
    const __m256i term = load_vector(row, i);
    store_vector(sums, i, sign > 0 ? _mm256_add_epi16(sum, term) : _mm256_sub_epi16(sum, term));
  }
#else
  for (int i = 0; i < Size; ++i)
    sums.values[i] = static_cast<std::int16_t>(sums.values[i] + (sign * row.values[i]));
#endif
}

// Each value cut off at 0 and at `most`.
template <int Size>
FOURFALL_INLINE Row<Size> rectified(const Row<Size>& row, std::int16_t most) {
  Row<Size> result;
  FOURFALL_KEEP_LOOP
  for (int i = 0; i < Size; ++i) {
    const std::int16_t value = row.values[i];
    const std::int16_t positive = value > 0 ? value : std::int16_t{0};
    result.values[i] = positive < most ? positive : most;
  }
  return result;
}

// The dot products of `row` with four rows that follow each other.
template <int Size>
FOURFALL_INLINE std::array<int, 4> four_dots(const Row<Size>& row, const Row<Size>* others) {
  std::array<int, 4> dots{};
#ifdef __AVX2__
  // A compiler would add up the lanes of each product by itself, which takes longer than the rest.
  const auto products = [&](const Row<Size>& other) FOURFALL_INLINE_LAMBDA {
    __m256i sums = _mm256_setzero_si256();
    for (int i = 0; i < Size / 16; ++i)
      sums = _mm256_add_epi32(sums, _mm256_madd_epi16(load_vector(row, i), load_vector(other, i)));
    return sums;
  };
  const __m256i halves =
      _mm256_hadd_epi32(_mm256_hadd_epi32(products(others[0]), products(others[1])),
                        _mm256_hadd_epi32(products(others[2]), products(others[3])));
  _mm_storeu_si128(
      reinterpret_cast<__m128i*>(dots.data()),
      _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
#elif defined(FOURFALL_NEON)
  const auto products = [&](const Row<Size>& other) FOURFALL_INLINE_LAMBDA {
    int32x4_t sums = vdupq_n_s32(0);
    for (int i = 0; i < Size; i += 8) {
      const int16x8_t first = vld1q_s16(&row.values[i]);
      const int16x8_t second = vld1q_s16(&other.values[i]);
      sums =
          vmlal_high_s16(vmlal_s16(sums, vget_low_s16(first), vget_low_s16(second)), first, second);
    }
    return sums;
  };
  vst1q_s32(dots.data(), vpaddq_s32(vpaddq_s32(products(others[0]), products(others[1])),
                                    vpaddq_s32(products(others[2]), products(others[3]))));
#else
  for (int other = 0; other < 4; ++other) {
    FOURFALL_KEEP_LOOP
    for (int i = 0; i < Size; ++i) dots[other] += row.values[i] * others[other].values[i];
  }
#endif
  return dots;
}

}  // namespace fourfall::network
