// Four 64-bit lanes in one AVX2 register. neon_lanes.hpp has the same operations for Arm.
#pragma once

#include <immintrin.h>

#include "board/bits.hpp"
#include "platform/compiler.hpp"

namespace fourfall {

struct FourLanes {
  __m256i value;

  FourLanes() = default;
  FourLanes(__m256i lanes) : value(lanes) {}
  FourLanes(Bits64 each) : value(_mm256_set1_epi64x(static_cast<long long>(each))) {}
  FourLanes(Bits64 first, Bits64 second, Bits64 third, Bits64 fourth)
      : value(_mm256_set_epi64x(static_cast<long long>(fourth), static_cast<long long>(third),
                                static_cast<long long>(second), static_cast<long long>(first))) {}

  static FOURFALL_INLINE FourLanes load(const Bits64* source) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(source));
  }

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

FOURFALL_INLINE FourLanes where_zero(FourLanes bits) {
  return _mm256_cmpeq_epi64(bits.value, _mm256_setzero_si256());
}

FOURFALL_INLINE unsigned zero_lanes(FourLanes bits) {
  return static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(where_zero(bits).value)));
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

// Bit i is set if the 16-bit field i is above zero.
FOURFALL_INLINE unsigned positive_fields(FourLanes bits) {
  const __m256i set = _mm256_cmpgt_epi16(bits.value, _mm256_setzero_si256());
  return static_cast<unsigned>(_mm_movemask_epi8(
      _mm_packs_epi16(_mm256_castsi256_si128(set), _mm256_extracti128_si256(set, 1))));
}

// Reads four 128-bit bitboards as lanes of their low halves and lanes of their high halves.
FOURFALL_INLINE void load_halves(const Bits128* source, FourLanes& low, FourLanes& high) {
  const auto* const boards = reinterpret_cast<const __m128i*>(source);
  const __m256i even = _mm256_loadu2_m128i(boards + 2, boards);
  const __m256i odd = _mm256_loadu2_m128i(boards + 3, boards + 1);
  low = _mm256_unpacklo_epi64(even, odd);
  high = _mm256_unpackhi_epi64(even, odd);
}

FOURFALL_INLINE void store_halves(Bits128* destination, FourLanes low, FourLanes high) {
  auto* const boards = reinterpret_cast<__m128i*>(destination);
  _mm256_storeu2_m128i(boards + 2, boards, _mm256_unpacklo_epi64(low.value, high.value));
  _mm256_storeu2_m128i(boards + 3, boards + 1, _mm256_unpackhi_epi64(low.value, high.value));
}

}  // namespace fourfall
