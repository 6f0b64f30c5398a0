// Four 128-bit bitboards at a time, as lanes of their low halves and lanes of their high halves.
#pragma once

#include <array>

#include "board/lanes.hpp"

#ifdef __AVX2__
namespace fourfall {

struct FourWideLanes {
  FourLanes low;
  FourLanes high;

  FourWideLanes() = default;
  FourWideLanes(FourLanes low_halves, FourLanes high_halves) : low(low_halves), high(high_halves) {}
  FourWideLanes(Bits128 each) : low(each.low), high(each.high) {}

  using Self = FourWideLanes;
  friend FOURFALL_INLINE Self operator&(Self a, Self b) { return {a.low & b.low, a.high & b.high}; }
  friend FOURFALL_INLINE Self operator|(Self a, Self b) { return {a.low | b.low, a.high | b.high}; }
  friend FOURFALL_INLINE Self operator^(Self a, Self b) { return {a.low ^ b.low, a.high ^ b.high}; }
  friend FOURFALL_INLINE Self operator~(Self a) { return {~a.low, ~a.high}; }

  // A comparison gives -1 where it holds, which serves as the carry or the borrow.
  friend FOURFALL_INLINE Self operator+(Self a, Self b) {
    const FourLanes sum = a.low + b.low;
    return {sum, a.high + b.high - where_less(sum, a.low)};
  }
  friend FOURFALL_INLINE Self operator-(Self a, Self b) {
    return {a.low - b.low, a.high - b.high + where_less(a.low, b.low)};
  }

  // By at most 64. A lane that is shifted by 64 becomes zero.
  friend FOURFALL_INLINE Self operator<<(Self a, int count) {
    return {a.low << count, (a.high << count) | (a.low >> (64 - count))};
  }
  friend FOURFALL_INLINE Self operator>>(Self a, int count) {
    return {(a.low >> count) | (a.high << (64 - count)), a.high >> count};
  }
};

template <>
struct LaneTraits<Bits128> {
  using Lanes = FourWideLanes;
  static constexpr int kCount = 4;
};

FOURFALL_INLINE FourWideLanes where_zero(FourWideLanes bits) {
  const FourLanes zero = where_zero(bits.low | bits.high);
  return {zero, zero};
}

FOURFALL_INLINE unsigned zero_lanes(FourWideLanes bits) { return zero_lanes(bits.low | bits.high); }

template <>
FOURFALL_INLINE FourWideLanes load_lanes(const Bits128* source) {
  const auto* const boards = reinterpret_cast<const __m128i*>(source);
  const __m256i even = _mm256_loadu2_m128i(boards + 2, boards);
  const __m256i odd = _mm256_loadu2_m128i(boards + 3, boards + 1);
  return {_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)};
}

FOURFALL_INLINE void store_lanes(Bits128* destination, FourWideLanes bits) {
  auto* const boards = reinterpret_cast<__m128i*>(destination);
  _mm256_storeu2_m128i(boards + 2, boards, _mm256_unpacklo_epi64(bits.low.value, bits.high.value));
  _mm256_storeu2_m128i(boards + 3, boards + 1,
                       _mm256_unpackhi_epi64(bits.low.value, bits.high.value));
}

FOURFALL_INLINE FourWideLanes smaller_of(FourWideLanes a, FourWideLanes b) {
  const FourLanes take_b =
      where_less(b.high, a.high) | (where_zero(a.high ^ b.high) & where_less(b.low, a.low));
  return a ^ ((a ^ b) & FourWideLanes(take_b, take_b));
}

template <>
FOURFALL_INLINE FourWideLanes deal_bits(Bits128& bits) {
  std::array<Bits128, 4> dealt;
  for (Bits128& one : dealt) {
    one = lowest_bit(bits);
    bits ^= one;
  }
  const auto lanes_of = [&](Bits64 Bits128::* half) {
    return _mm256_set_epi64x(
        static_cast<long long>(dealt[3].*half), static_cast<long long>(dealt[2].*half),
        static_cast<long long>(dealt[1].*half), static_cast<long long>(dealt[0].*half));
  };
  return {lanes_of(&Bits128::low), lanes_of(&Bits128::high)};
}

}  // namespace fourfall
#endif
