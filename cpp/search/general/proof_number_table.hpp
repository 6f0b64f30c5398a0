// The proof and disproof numbers that the threads of a proof-number search share. They only steer
// it, so a position is known here by part of its hash, and a collision can cost nothing but time.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <optional>

#include "board/bits.hpp"
#include "platform/compiler.hpp"
#include "platform/pages.hpp"

namespace fourfall::general {

// Guesses at the work that is left to show that the attacker wins, and that the attacker does not.
// One of them is 0 once the position is settled.
struct ProofNumbers {
  float proof;
  float disproof;

  [[nodiscard]] bool settled() const { return proof == 0 || disproof == 0; }
};

// An entry is one atomic word, and a bucket four of them.
//
//     field      bits
//     check      27     from the hash
//     work       5      the logarithm of the nodes spent, which decides eviction
//     proof      16     the top of a float
//     disproof   16
class ProofNumberTable {
 public:
  explicit ProofNumberTable(std::size_t bytes)
      : max_size_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bits64), kWays))),
        entries_(max_size_, true),
        size_(std::min(max_size_, kFirstSize)) {}

  [[nodiscard]] std::size_t capacity() const { return max_size_; }
  // The entries that it has grown to.
  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }

  FOURFALL_INLINE void prefetch(Bits64 hash) const { fourfall::prefetch(bucket(hash)); }

  [[nodiscard]] FOURFALL_INLINE std::optional<ProofNumbers> find(Bits64 hash) const {
    const auto* ways = bucket(hash);
    for (std::size_t way = 0; way < kWays; ++way) {
      const Bits64 word = ways[way].load(std::memory_order_relaxed);
      if (word != 0 && matches(word, hash))
        return ProofNumbers{unpacked(word >> 16), unpacked(word)};
    }
    return std::nullopt;
  }

  void store(Bits64 hash, ProofNumbers numbers, Bits64 work) {
    auto* ways = bucket(hash);
    std::size_t target = 0;
    Bits64 least = kWorkMask + 1;
    for (std::size_t way = 0; way < kWays; ++way) {
      const Bits64 word = ways[way].load(std::memory_order_relaxed);
      const Bits64 held = word >> kWorkShift & kWorkMask;
      if (word != 0 && matches(word, hash)) {
        return ways[way].store(entry(hash, numbers, std::max(work, held)),
                               std::memory_order_relaxed);
      }
      if (held < least) target = way;
      least = std::min(least, held);
    }
    ways[target].store(entry(hash, numbers, work), std::memory_order_relaxed);
    added_.fetch_add(1, std::memory_order_relaxed);
    if (wants_to_grow()) grow_a_little();
  }

 private:
  static constexpr std::size_t kWays = 4;
  static constexpr std::size_t kFirstSize = std::size_t{1} << 16;
  static constexpr std::size_t kEntriesPerStep = 512;
  static constexpr int kWorkShift = 32;
  static constexpr Bits64 kWorkMask = 31;
  static constexpr int kCheckShift = 37;

  static bool matches(Bits64 word, Bits64 hash) { return (word ^ hash) >> kCheckShift == 0; }
  static Bits64 packed(float number) { return std::bit_cast<std::uint32_t>(number) >> 15; }
  static float unpacked(Bits64 bits) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits & 0xFFFF) << 15);
  }
  static Bits64 entry(Bits64 hash, ProofNumbers numbers, Bits64 work) {
    return hash >> kCheckShift << kCheckShift | work << kWorkShift | packed(numbers.proof) << 16 |
           packed(numbers.disproof);
  }

  // Linear hashing: a bucket that the table has not yet grown to is still part of its twin in the
  // lower half. The bits that growth adds to an index are among those of the check, so an entry can
  // be moved.
  static std::size_t index_of(Bits64 hash, std::size_t size) {
    const std::size_t half = std::bit_floor(size);
    const std::size_t index =
        (hash >> (kCheckShift - std::countr_zero(kFirstSize))) & ((2 * half) - kWays);
    return index < size ? index : index - half;
  }

  [[nodiscard]] std::atomic<Bits64>* bucket(Bits64 hash) const {
    return &entries_[index_of(hash, size())];
  }

  // True from when the table is a quarter full until it has doubled.
  [[nodiscard]] bool wants_to_grow() const {
    return size() < max_size_ &&
           added_.load(std::memory_order_relaxed) > std::bit_floor(size()) / 4;
  }

  // Splits a few buckets, since doubling a large table at once would overrun a time limit. Other
  // threads go on meanwhile, and at worst miss a few entries.
  void grow_a_little() {
    const std::unique_lock lock(growth_, std::try_to_lock);
    if (!lock || !wants_to_grow()) return;
    const std::size_t half = std::bit_floor(size());
    const std::size_t end = size() + kEntriesPerStep;
    for (std::size_t index = size(); index < end; ++index) {
      const Bits64 word = entries_[index - half].load(std::memory_order_relaxed);
      if ((index_of(word, 2 * half) & half) == 0) continue;
      entries_[index].store(word, std::memory_order_relaxed);
      entries_[index - half].store(0, std::memory_order_relaxed);
    }
    size_ = end;
  }

  std::size_t max_size_;
  PagedArray<std::atomic<Bits64>> entries_;
  std::atomic<std::size_t> size_;
  std::atomic<std::size_t> added_{0};
  std::mutex growth_;
};

}  // namespace fourfall::general
