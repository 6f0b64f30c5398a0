// The cache lines of the transposition table. Both kinds identify a position by its whole key and
// never show a half-written entry, so a hit is always a true fact about that position.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "board/bits.hpp"
#include "board/lanes.hpp"

namespace fourfall {

// What the table knows of one position, in 21 bits. Each bound is coded so that more is stronger
// and 0 says nothing; `TableAccess` turns them into values.
//
//     field         bits
//     lower_code    8     the lower bound, counted up from minus infinity
//     upper_code    8     the upper bound, counted down from infinity
//     work          5     the logarithm of the nodes that the proof took, which decides eviction
struct TableEntry {
  static constexpr int kBits = 21;
  static constexpr std::uint32_t kWorkMask = 31;
  static constexpr int kUpperShift = 5;
  static constexpr int kLowerShift = 13;
  std::uint32_t word = 0;

  static constexpr TableEntry of(int lower_code, int upper_code, int work) {
    return {
        static_cast<std::uint32_t>(lower_code << kLowerShift | upper_code << kUpperShift | work)};
  }
  static constexpr int work_for(std::uint64_t nodes) {
    return std::min(static_cast<int>(std::bit_width(nodes | 1)), static_cast<int>(kWorkMask));
  }
  [[nodiscard]] constexpr int lower_code() const { return static_cast<int>(word >> kLowerShift); }
  [[nodiscard]] constexpr int upper_code() const {
    return static_cast<int>(word >> kUpperShift & 255);
  }
  [[nodiscard]] constexpr int work() const { return static_cast<int>(word & kWorkMask); }
  [[nodiscard]] constexpr TableEntry merged(TableEntry other) const {
    return of(std::max(lower_code(), other.lower_code()),
              std::max(upper_code(), other.upper_code()), std::max(work(), other.work()));
  }
};

// A write that changes nothing, even while another thread stores, and makes the system supply the
// word's page. A compiler may turn other such writes into reads.
template <class Word>
void write_unchanged(std::atomic<Word>& word) {
  Word zero = 0;
  word.compare_exchange_strong(zero, 0, std::memory_order_relaxed);
}

// Eight one-word entries, for keys of up to 56 bits.
//
// The hash permutes the 56-bit keys. A bucket serves at most 2^43 consecutive hashes, and an entry
// keeps the low 43 bits, so the bucket and the entry together determine the key.
class alignas(64) PackedBucket {
 public:
  using Key = Bits64;
  static constexpr int kKeyBits = 56;
  static constexpr int kEntries = 8;
  static constexpr int kTagBits = 64 - TableEntry::kBits;
  static constexpr std::uint64_t kMinCount = std::uint64_t{1} << (kKeyBits - kTagBits);

  struct Address {
    Bits64 scrambled;
    [[nodiscard]] Bits64 hash() const { return scrambled << (64 - kKeyBits); }
    [[nodiscard]] Bits64 tag() const { return scrambled << TableEntry::kBits; }
  };

  static Address address_of(Key key) { return {key * kGoldenMultiplier}; }

  [[nodiscard]] FOURFALL_INLINE TableEntry find(Address address) const {
    const Bits64 difference = load(likely_slot(address.tag())) ^ address.tag();
    return {static_cast<std::uint32_t>(difference & where_zero(difference >> TableEntry::kBits))};
  }

  FOURFALL_INLINE void store(Address address, TableEntry entry) {
    const Bits64 tag = address.tag();
    int slot = likely_slot(tag);
    const Bits64 difference = load(slot) ^ tag;
    if (difference >> TableEntry::kBits == 0) {
      entry = entry.merged({static_cast<std::uint32_t>(difference)});
    } else {
      Bits64 cheapest = ~Bits64{0};
      for (int i = 0; i < kEntries; ++i) {
        cheapest = std::min(cheapest, ((load(i) & TableEntry::kWorkMask) * kEntries) + i);
      }
      slot = static_cast<int>(cheapest % kEntries);
      if (cheapest / kEntries > static_cast<Bits64>(entry.work()))
        age(static_cast<int>(tag >> 40) % kEntries);
    }
    entries_[slot].store(tag | entry.word, std::memory_order_relaxed);
  }

  void touch() { write_unchanged(entries_[0]); }

  // Empties the bucket, which is number `index` of `count`, into `receive(address, entry)`.
  template <class Receiver>
  void drain(std::uint64_t index, std::uint64_t count, Receiver receive) {
    const Bits64 first_served = (((index << 32) + count - 1) / count) << (kKeyBits - 32);
    std::array<Bits64, kEntries> words{};
    for (int slot = 0; slot < kEntries; ++slot) {
      words[slot] = load(slot);
      entries_[slot].store(0, std::memory_order_relaxed);
    }
    for (const Bits64 word : words) {
      if (word == 0) continue;
      const Bits64 offset =
          ((word >> TableEntry::kBits) - first_served) & ((Bits64{1} << kTagBits) - 1);
      receive(Address{first_served + offset},
              TableEntry{static_cast<std::uint32_t>(word & ((1U << TableEntry::kBits) - 1))});
    }
  }

 private:
  [[nodiscard]] Bits64 load(int slot) const {
    return entries_[slot].load(std::memory_order_relaxed);
  }

  // Without this, costly entries of positions solved long ago would hold the bucket for ever.
  void age(int slot) {
    const Bits64 word = load(slot);
    if ((word & TableEntry::kWorkMask) > 1)
      entries_[slot].store(word - 1, std::memory_order_relaxed);
  }

  // The slot that holds `tag`, or any slot if none does.
  [[nodiscard]] FOURFALL_RACY_HINT int likely_slot(Bits64 tag) const {
    unsigned matches = 1U << (kEntries - 1);
#ifdef __AVX2__
    const auto* halves = reinterpret_cast<const __m256i*>(entries_.data());
    matches |= zero_lanes((FourLanes(halves[0]) ^ tag) >> TableEntry::kBits) |
               zero_lanes((FourLanes(halves[1]) ^ tag) >> TableEntry::kBits) << 4;
#elif defined(FOURFALL_NEON)
    const auto* pairs = reinterpret_cast<const uint64x2_t*>(entries_.data());
    matches |= zero_lanes((FourLanes(pairs[0], pairs[1]) ^ tag) >> TableEntry::kBits) |
               zero_lanes((FourLanes(pairs[2], pairs[3]) ^ tag) >> TableEntry::kBits) << 4;
#else
    for (int slot = 0; slot < kEntries - 1; ++slot) {
      matches |= zero_lanes((load(slot) ^ tag) >> TableEntry::kBits) << slot;
    }
#endif
    return std::countr_zero(matches);
  }

  std::array<std::atomic<Bits64>, kEntries> entries_;
};

// Entries that hold a key of `Words` words in full. A version number, odd during a write, tells a
// reader that it saw a mixture. Readers and writers that meet a write give up instead of waiting.
template <int Words>
class alignas(64) WideBucket {
 public:
  using Key = std::array<Bits64, Words>;
  static constexpr int kEntries = 60 / ((8 * Words) + 4);
  static constexpr std::uint64_t kMinCount = 1;

  struct Address {
    Key key;
    Bits64 mixed;
    [[nodiscard]] Bits64 hash() const { return mixed; }
  };

  static Address address_of(const Key& key) {
    Bits64 hash = 0;
    for (const Bits64 word : key) hash = hash_combine(hash, word);
    return {key, hash_combine(hash, Bits64{0})};
  }

  [[nodiscard]] FOURFALL_INLINE TableEntry find(const Address& address) const {
    const std::uint32_t version = version_.load(std::memory_order_acquire);
    std::uint32_t found = 0;
    for (int slot = 0; slot < kEntries; ++slot) {
      found |=
          entries_[slot].load(std::memory_order_acquire) & (holds(slot, address.key) ? ~0U : 0U);
    }
    return {version_.load(std::memory_order_relaxed) == (version & ~1U) ? found : 0};
  }

  void store(const Address& address, TableEntry entry) {
    std::uint32_t version = version_.load(std::memory_order_relaxed) & ~1U;
    if (!version_.compare_exchange_strong(version, version + 1, std::memory_order_acquire)) return;
    int target = 0;
    for (int slot = 0; slot < kEntries; ++slot) {
      if (holds(slot, address.key)) {
        entry = entry.merged(entry_in(slot));
        target = slot;
        break;
      }
      if (entry_in(slot).work() < entry_in(target).work()) target = slot;
    }
    // Ages one entry of a bucket that is clogged with costlier ones.
    if (entry_in(target).work() > entry.work()) {
      const auto aged = static_cast<int>((version / 2) % kEntries);
      entries_[aged].store(entry_in(aged).word - 1, std::memory_order_release);
    }
    for (int i = 0; i < Words; ++i)
      keys_[target][i].store(address.key[i], std::memory_order_release);
    entries_[target].store(entry.word, std::memory_order_release);
    version_.store(version + 2, std::memory_order_release);
  }

  void touch() { write_unchanged(version_); }

  template <class Receiver>
  void drain(std::uint64_t /*index*/, std::uint64_t /*count*/, Receiver receive) {
    std::array<Key, kEntries> keys{};
    std::array<TableEntry, kEntries> held{};
    for (int slot = 0; slot < kEntries; ++slot) {
      held[slot] = entry_in(slot);
      entries_[slot].store(0, std::memory_order_relaxed);
      for (int i = 0; i < Words; ++i) {
        keys[slot][i] = keys_[slot][i].load(std::memory_order_relaxed);
        keys_[slot][i].store(0, std::memory_order_relaxed);
      }
    }
    for (int slot = 0; slot < kEntries; ++slot) {
      if (held[slot].word != 0) receive(address_of(keys[slot]), held[slot]);
    }
  }

 private:
  [[nodiscard]] TableEntry entry_in(int slot) const {
    return {entries_[slot].load(std::memory_order_relaxed)};
  }

  [[nodiscard]] bool holds(int slot, const Key& key) const {
    Bits64 difference = 0;
    for (int i = 0; i < Words; ++i)
      difference |= keys_[slot][i].load(std::memory_order_acquire) ^ key[i];
    return difference == 0;
  }

  std::array<std::array<std::atomic<Bits64>, Words>, kEntries> keys_;
  std::array<std::atomic<std::uint32_t>, kEntries> entries_;
  std::atomic<std::uint32_t> version_;
};

static_assert(sizeof(PackedBucket) == 64 && sizeof(WideBucket<1>) == 64 &&
              sizeof(WideBucket<3>) == 64);

}  // namespace fourfall
