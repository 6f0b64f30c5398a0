// Four 64-bit lanes in two NEON registers, with the operations that avx2_lanes.hpp describes. Arm
// has 32 such registers, and works on the two halves side by side.
#pragma once

#include <arm_neon.h>

#include "board/bits.hpp"
#include "platform/compiler.hpp"

namespace fourfall {

struct FourLanes {
  uint64x2_t front;  // lanes 0 and 1
  uint64x2_t back;

  FourLanes() = default;
  FourLanes(uint64x2_t first_two, uint64x2_t last_two) : front(first_two), back(last_two) {}
  FourLanes(Bits64 each) : front(vdupq_n_u64(each)), back(front) {}
  FourLanes(Bits64 first, Bits64 second, Bits64 third, Bits64 fourth)
      : front(vcombine_u64(vcreate_u64(first), vcreate_u64(second))),
        back(vcombine_u64(vcreate_u64(third), vcreate_u64(fourth))) {}

  static FOURFALL_INLINE FourLanes load(const Bits64* source) {
    return {vld1q_u64(source), vld1q_u64(source + 2)};
  }

  friend FOURFALL_INLINE FourLanes operator&(FourLanes a, FourLanes b) {
    return {vandq_u64(a.front, b.front), vandq_u64(a.back, b.back)};
  }
  friend FOURFALL_INLINE FourLanes operator|(FourLanes a, FourLanes b) {
    return {vorrq_u64(a.front, b.front), vorrq_u64(a.back, b.back)};
  }
  friend FOURFALL_INLINE FourLanes operator^(FourLanes a, FourLanes b) {
    return {veorq_u64(a.front, b.front), veorq_u64(a.back, b.back)};
  }
  friend FOURFALL_INLINE FourLanes operator+(FourLanes a, FourLanes b) {
    return {vaddq_u64(a.front, b.front), vaddq_u64(a.back, b.back)};
  }
  friend FOURFALL_INLINE FourLanes operator-(FourLanes a, FourLanes b) {
    return {vsubq_u64(a.front, b.front), vsubq_u64(a.back, b.back)};
  }
  friend FOURFALL_INLINE FourLanes operator~(FourLanes a) { return a ^ FourLanes(~Bits64{0}); }

  // NEON shifts right by a negative count.
  friend FOURFALL_INLINE FourLanes operator<<(FourLanes a, int count) {
    const int64x2_t counts = vdupq_n_s64(count);
    return {vshlq_u64(a.front, counts), vshlq_u64(a.back, counts)};
  }
  friend FOURFALL_INLINE FourLanes operator>>(FourLanes a, int count) { return a << -count; }
};

FOURFALL_INLINE FourLanes where_zero(FourLanes bits) {
  return {vceqzq_u64(bits.front), vceqzq_u64(bits.back)};
}

// NEON has no instruction that takes a bit from each lane, so each lane keeps its own bit of a
// comparison, and the lanes are added up.
FOURFALL_INLINE unsigned zero_lanes(FourLanes bits) {
  const FourLanes marks = where_zero(bits) & FourLanes(1, 2, 4, 8);
  return static_cast<unsigned>(vaddvq_u64(vorrq_u64(marks.front, marks.back)));
}

FOURFALL_INLINE void store_lanes(Bits64* destination, FourLanes bits) {
  vst1q_u64(destination, bits.front);
  vst1q_u64(destination + 2, bits.back);
}

FOURFALL_INLINE FourLanes where_less(FourLanes a, FourLanes b) {
  return {vcltq_u64(a.front, b.front), vcltq_u64(a.back, b.back)};
}

FOURFALL_INLINE FourLanes smaller_of(FourLanes a, FourLanes b) {
  const FourLanes take_b = where_less(b, a);
  return {vbslq_u64(take_b.front, b.front, a.front), vbslq_u64(take_b.back, b.back, a.back)};
}

FOURFALL_INLINE FourLanes reverse_bytes(FourLanes bits) {
  return {vreinterpretq_u64_u8(vrev64q_u8(vreinterpretq_u8_u64(bits.front))),
          vreinterpretq_u64_u8(vrev64q_u8(vreinterpretq_u8_u64(bits.back)))};
}

FOURFALL_INLINE unsigned positive_fields(FourLanes bits) {
  const uint16x8_t own_bits =
      vcombine_u16(vcreate_u16(0x0008000400020001), vcreate_u16(0x0080004000200010));
  const uint16x8_t front = vandq_u16(vcgtzq_s16(vreinterpretq_s16_u64(bits.front)), own_bits);
  const uint16x8_t back = vandq_u16(vcgtzq_s16(vreinterpretq_s16_u64(bits.back)), own_bits);
  return vaddvq_u16(vsliq_n_u16(front, back, 8));
}

FOURFALL_INLINE void load_halves(const Bits128* source, FourLanes& low, FourLanes& high) {
  const uint64x2x2_t front = vld2q_u64(reinterpret_cast<const Bits64*>(source));
  const uint64x2x2_t back = vld2q_u64(reinterpret_cast<const Bits64*>(source + 2));
  low = {front.val[0], back.val[0]};
  high = {front.val[1], back.val[1]};
}

FOURFALL_INLINE void store_halves(Bits128* destination, FourLanes low, FourLanes high) {
  const uint64x2x2_t front{{low.front, high.front}};
  const uint64x2x2_t back{{low.back, high.back}};
  vst2q_u64(reinterpret_cast<Bits64*>(destination), front);
  vst2q_u64(reinterpret_cast<Bits64*>(destination + 2), back);
}

}  // namespace fourfall
