// Random numbers that are the same with every compiler, which the standard distributions are not.
#pragma once

#include <cassert>

#include "board/bits.hpp"

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace fourfall {

// The SplitMix64 generator of Steele, Lea and Flood.
class Random {
 public:
  // Each `stream` of a seed is an independent sequence.
  Random(Bits64 seed, Bits64 stream) : state_(mix(mix(seed + kGoldenMultiplier) + stream)) {}

  Bits64 next() { return mix(state_ += kGoldenMultiplier); }

  // The count is at most 2^16, and the bias below count / 2^48.
  int below(int count) {
    assert(count <= 1 << 16);
    return static_cast<int>(((next() >> 16) * static_cast<Bits64>(count)) >> 48);
  }

  // The index of one of the set bits, each as likely. There must be one.
  int pick(Bits64 bits) {
    int skip = below(count_bits(bits));
#ifdef __BMI2__
    return lowest_index(Bits64{_pdep_u64(Bits64{1} << skip, bits)});
#else
    int base = 0;
    for (int width = 32; width > 0; width /= 2) {
      const int lower = count_bits((bits >> base) & ((Bits64{1} << width) - 1));
      base += skip >= lower ? width : 0;
      skip -= skip >= lower ? lower : 0;
    }
    return base;
#endif
  }

 private:
  static Bits64 mix(Bits64 value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
  }

  Bits64 state_;
};

}  // namespace fourfall
