// The two bitboard widths, with one set of operations.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <type_traits>

namespace fourfall {

using Bits64 = std::uint64_t;

// A struct rather than __int128, which MSVC lacks.
struct Bits128 {
  Bits64 low;
  Bits64 high;

  Bits128() = default;  // as for an integer, so that the search's arrays are not cleared in vain
  constexpr Bits128(Bits64 low_half, Bits64 high_half = 0) : low(low_half), high(high_half) {}

  constexpr explicit operator bool() const { return (low | high) != 0; }

  friend constexpr bool operator==(Bits128 a, Bits128 b) { return !(a ^ b); }
  friend constexpr bool operator<(Bits128 a, Bits128 b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
  }
  friend constexpr Bits128 operator~(Bits128 a) { return {~a.low, ~a.high}; }
  friend constexpr Bits128 operator&(Bits128 a, Bits128 b) {
    return {a.low & b.low, a.high & b.high};
  }
  friend constexpr Bits128 operator|(Bits128 a, Bits128 b) {
    return {a.low | b.low, a.high | b.high};
  }
  friend constexpr Bits128 operator^(Bits128 a, Bits128 b) {
    return {a.low ^ b.low, a.high ^ b.high};
  }
  friend constexpr Bits128 operator+(Bits128 a, Bits128 b) {
    const Bits64 sum = a.low + b.low;
    return {sum, a.high + b.high + (sum < a.low ? 1U : 0U)};
  }
  friend constexpr Bits128 operator-(Bits128 a, Bits128 b) {
    return {a.low - b.low, a.high - b.high - (a.low < b.low ? 1U : 0U)};
  }
  // The carried bits move in two steps, because a shift by 64 is undefined.
  friend constexpr Bits128 operator<<(Bits128 a, int count) {
    if (count >= 64) return {0, a.low << (count - 64)};
    return {a.low << count, (a.high << count) | (a.low >> 1 >> (63 - count))};
  }
  friend constexpr Bits128 operator>>(Bits128 a, int count) {
    if (count >= 64) return {a.high >> (count - 64), 0};
    return {(a.low >> count) | (a.high << 1 << (63 - count)), a.high >> count};
  }
  constexpr Bits128& operator&=(Bits128 other) { return *this = *this & other; }
  constexpr Bits128& operator|=(Bits128 other) { return *this = *this | other; }
  constexpr Bits128& operator^=(Bits128 other) { return *this = *this ^ other; }
};

constexpr int count_bits(Bits64 bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // Without the instruction, GCC would call a library routine.
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return static_cast<int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
#else
  return std::popcount(bits);
#endif
}
constexpr int count_bits(Bits128 bits) { return count_bits(bits.low) + count_bits(bits.high); }

constexpr int lowest_index(Bits64 bits) { return std::countr_zero(bits); }
constexpr int lowest_index(Bits128 bits) {
  return bits.low != 0 ? lowest_index(bits.low) : 64 + lowest_index(bits.high);
}

template <class Bits>
constexpr Bits single_bit(int index) {
  return Bits{1} << index;
}

template <class Bits>
constexpr Bits lowest_bit(Bits bits) {
  return bits & (Bits{0} - bits);
}

template <class Bits>
constexpr Bits without_lowest(Bits bits) {
  return bits & (bits - Bits{1});
}

template <class Bits>
constexpr bool has_bit(Bits bits, int index) {
  return static_cast<bool>(bits & single_bit<Bits>(index));
}

// The caller knows that `bits` fits.
template <class Bits>
constexpr Bits narrow(Bits128 bits) {
  if constexpr (std::is_same_v<Bits, Bits128>) {
    return bits;
  } else {
    return bits.low;
  }
}

// Odd, so multiplying by it permutes the integers of any width.
inline constexpr Bits64 kGoldenMultiplier = 0x9E3779B97F4A7C15;

constexpr Bits64 hash_combine(Bits64 hash, Bits64 word) {
  return (hash ^ (hash >> 29) ^ word) * kGoldenMultiplier;
}
constexpr Bits64 hash_combine(Bits64 hash, Bits128 words) {
  return hash_combine(hash_combine(hash, words.low), words.high);
}

// Scales the top half of a hash onto any number of buckets, keeping the order of hashes.
constexpr std::uint64_t bucket_index(Bits64 hash, std::uint64_t bucket_count) {
  return ((hash >> 32) * bucket_count) >> 32;
}

}  // namespace fourfall
