// Quatro's bitboards. There is one for each *trait*, which is a colour or a number. They are stored
// tray by tray, so that a swap moves two slices and one instruction works on every trait at once.
#pragma once

#include <array>
#include <cstdint>

#include "board/lanes.hpp"

namespace fourfall::quatro {

// A bit for each colour, then one for each number.
using Traits = unsigned;

// One tray's part of every bitboard: 16 bits for each trait, of which the lowest are its rows.
// Like an integer, it is zero only if it is value-initialised.
class Slice {
 public:
  // A slice with the same 16 bits for every trait.
  static FOURFALL_INLINE Slice of_all(unsigned field) {
    Slice slice{};
    slice.words_.fill(Word(field * kEveryField));
    return slice;
  }

  // A slice with the bottom row set for each of `traits`.
  static Slice bottom_of(Traits traits) {
    std::array<Bits64, kPlainWords> plain{};
    for (int trait = 0; trait < 16; ++trait)
      plain[trait / 4] |= Bits64{traits >> trait & 1U} << (16 * (trait % 4));
    Slice slice{};
    for (std::size_t i = 0; i < kWords; ++i) slice.words_[i] = load_lanes(&plain[i]);
    return slice;
  }

  // The traits that have any bit set. No field uses its top bit.
  [[nodiscard]] FOURFALL_INLINE Traits traits() const {
#ifdef FOURFALL_FOUR_LANES
    return positive_fields(words_[0]);
#else
    constexpr Bits64 kGather = 0x0001000200040008;  // moves each field's lowest bit to bits 48-51
    Traits traits = 0;
    for (std::size_t i = 0; i < kWords; ++i) {
      const Bits64 set = ((words_[i] + (0x7FFF * kEveryField)) >> 15) & kEveryField;
      traits |= static_cast<Traits>((set * kGather) >> 48 & 15) << (4 * i);
    }
    return traits;
#endif
  }

  friend FOURFALL_INLINE Slice operator&(Slice a, const Slice& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] = a.words_[i] & b.words_[i];
    return a;
  }
  friend FOURFALL_INLINE Slice operator|(Slice a, const Slice& b) { return a |= b; }
  FOURFALL_INLINE Slice& operator|=(const Slice& other) {
    for (std::size_t i = 0; i < kWords; ++i) words_[i] = words_[i] | other.words_[i];
    return *this;
  }

  // Shifts up or down the tray. Bits cross into the neighbouring trait's field, so the caller masks
  // the result if that matters.
  friend FOURFALL_INLINE Slice operator<<(Slice a, int count) {
    for (Word& word : a.words_) word = word << count;
    return a;
  }
  friend FOURFALL_INLINE Slice operator>>(Slice a, int count) {
    for (Word& word : a.words_) word = word >> count;
    return a;
  }

 private:
  using Word = Lanes<Bits64>;
  static constexpr std::size_t kPlainWords = 4;
  static constexpr std::size_t kWords = kPlainWords / LaneTraits<Bits64>::kCount;
  static constexpr Bits64 kEveryField = 0x0001000100010001;

  std::array<Word, kWords> words_;
};

}  // namespace fourfall::quatro
