// Several bitboards handled by each instruction. Without AVX2 or NEON there is one lane, so that
// code written over lanes is also the portable code.
#pragma once

#include "board/bits.hpp"
#include "platform/compiler.hpp"

#ifdef __AVX2__
#include "board/avx2_lanes.hpp"
#define FOURFALL_FOUR_LANES
#elif defined(__aarch64__) && defined(__ARM_NEON)
#include "board/neon_lanes.hpp"
#define FOURFALL_FOUR_LANES
#define FOURFALL_NEON
#endif

namespace fourfall {

template <class Bits>
struct LaneTraits {
  using Lanes = Bits;
  static constexpr int kCount = 1;
};

template <class Bits>
using Lanes = typename LaneTraits<Bits>::Lanes;

// All ones in each lane that is zero, and zero in the others.
template <class Bits>
FOURFALL_INLINE Bits where_zero(Bits bits) {
  return Bits{0} - Bits{bits ? 0U : 1U};
}

// Bit i is set if lane i is zero.
template <class Bits>
FOURFALL_INLINE unsigned zero_lanes(Bits bits) {
  return bits ? 0U : 1U;
}

template <class Bits>
FOURFALL_INLINE Lanes<Bits> load_lanes(const Bits* source) {
  return *source;
}

template <class Bits>
FOURFALL_INLINE void store_lanes(Bits* destination, Bits bits) {
  *destination = bits;
}

template <class Bits>
FOURFALL_INLINE Bits smaller_of(Bits a, Bits b) {
  return b < a ? b : a;
}

FOURFALL_INLINE Bits64 reverse_bytes(Bits64 bits) {
  bits = (bits & 0x00FF00FF00FF00FF) << 8 | (bits >> 8 & 0x00FF00FF00FF00FF);
  bits = (bits & 0x0000FFFF0000FFFF) << 16 | (bits >> 16 & 0x0000FFFF0000FFFF);
  return bits << 32 | bits >> 32;
}

// Moves the lowest bits of `bits` into lanes, one in each. Spare lanes are zero.
template <class Bits>
FOURFALL_INLINE Lanes<Bits> deal_bits(Bits& bits) {
  const Bits first = lowest_bit(bits);
  bits ^= first;
  return first;
}

#ifdef FOURFALL_FOUR_LANES
template <>
struct LaneTraits<Bits64> {
  using Lanes = FourLanes;
  static constexpr int kCount = 4;
};

template <>
FOURFALL_INLINE FourLanes load_lanes(const Bits64* source) {
  return FourLanes::load(source);
}

template <>
FOURFALL_INLINE FourLanes deal_bits(Bits64& bits) {
  const Bits64 from_second = without_lowest(bits);
  const Bits64 from_third = without_lowest(from_second);
  const Bits64 from_fourth = without_lowest(from_third);
  const FourLanes rests(bits, from_second, from_third, from_fourth);
  bits = without_lowest(from_fourth);
  return rests & (FourLanes(Bits64{0}) - rests);
}
#endif

}  // namespace fourfall
