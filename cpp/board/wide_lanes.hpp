// Four 128-bit bitboards at a time, as lanes of their low halves and lanes of their high halves.
#pragma once

#include <array>

#include "board/lanes.hpp"

#ifdef FOURFALL_FOUR_LANES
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
  FourWideLanes bits{};
  load_halves(source, bits.low, bits.high);
  return bits;
}

FOURFALL_INLINE void store_lanes(Bits128* destination, FourWideLanes bits) {
  store_halves(destination, bits.low, bits.high);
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
    return FourLanes(dealt[0].*half, dealt[1].*half, dealt[2].*half, dealt[3].*half);
  };
  return {lanes_of(&Bits128::low), lanes_of(&Bits128::high)};
}

}  // namespace fourfall
#endif
