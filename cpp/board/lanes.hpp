// Several bitboards handled by each instruction. Without AVX2 there is one lane, so that code
// written over lanes is also the portable code.
#pragma once

#include "board/bits.hpp"
#include "platform/compiler.hpp"

#ifdef __AVX2__
#include <immintrin.h>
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

#ifdef __AVX2__
struct FourLanes {
  __m256i value;

  FourLanes() = default;
  FourLanes(__m256i lanes) : value(lanes) {}
  FourLanes(Bits64 each) : value(_mm256_set1_epi64x(static_cast<long long>(each))) {}

  friend FourLanes operator&(FourLanes a, FourLanes b) {
    return _mm256_and_si256(a.value, b.value);
  }
  friend FourLanes operator|(FourLanes a, FourLanes b) { return _mm256_or_si256(a.value, b.value); }
  friend FourLanes operator^(FourLanes a, FourLanes b) {
    return _mm256_xor_si256(a.value, b.value);
  }
  friend FourLanes operator+(FourLanes a, FourLanes b) {
    return _mm256_add_epi64(a.value, b.value);
  }
  friend FourLanes operator-(FourLanes a, FourLanes b) {
    return _mm256_sub_epi64(a.value, b.value);
  }
  friend FourLanes operator~(FourLanes a) { return a ^ FourLanes(~Bits64{0}); }
  friend FourLanes operator<<(FourLanes a, int count) { return _mm256_slli_epi64(a.value, count); }
  friend FourLanes operator>>(FourLanes a, int count) { return _mm256_srli_epi64(a.value, count); }
};

template <>
struct LaneTraits<Bits64> {
  using Lanes = FourLanes;
  static constexpr int kCount = 4;
};

FOURFALL_INLINE FourLanes where_zero(FourLanes bits) {
  return _mm256_cmpeq_epi64(bits.value, _mm256_setzero_si256());
}

FOURFALL_INLINE unsigned zero_lanes(FourLanes bits) {
  return static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(where_zero(bits).value)));
}

template <>
FOURFALL_INLINE FourLanes load_lanes(const Bits64* source) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(source));
}

FOURFALL_INLINE void store_lanes(Bits64* destination, FourLanes bits) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(destination), bits.value);
}

// All ones in each lane where a < b.
FOURFALL_INLINE FourLanes where_less(FourLanes a, FourLanes b) {
  const FourLanes sign(Bits64{1} << 63);  // AVX2 compares only signed lanes
  return _mm256_cmpgt_epi64((b ^ sign).value, (a ^ sign).value);
}

FOURFALL_INLINE FourLanes smaller_of(FourLanes a, FourLanes b) {
  return _mm256_blendv_epi8(a.value, b.value, where_less(b, a).value);
}

FOURFALL_INLINE FourLanes reverse_bytes(FourLanes bits) {
  constexpr long long kFirst = 0x0001020304050607;
  constexpr long long kSecond = 0x08090A0B0C0D0E0F;
  return _mm256_shuffle_epi8(bits.value, _mm256_set_epi64x(kSecond, kFirst, kSecond, kFirst));
}

template <>
FOURFALL_INLINE FourLanes deal_bits(Bits64& bits) {
  const Bits64 from_second = without_lowest(bits);
  const Bits64 from_third = without_lowest(from_second);
  const Bits64 from_fourth = without_lowest(from_third);
  const FourLanes rests =
      _mm256_set_epi64x(static_cast<long long>(from_fourth), static_cast<long long>(from_third),
                        static_cast<long long>(from_second), static_cast<long long>(bits));
  bits = without_lowest(from_fourth);
  return rests & (FourLanes(Bits64{0}) - rests);
}
#endif

}  // namespace fourfall
