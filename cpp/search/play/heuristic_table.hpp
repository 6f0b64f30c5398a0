// The transposition table of the search for play. Threads share it, and it lasts from one move to
// the next. It knows positions only by a hash, which is good enough for a guess.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <optional>

#include "board/bits.hpp"
#include "platform/pages.hpp"

namespace fourfall::play {

class HeuristicTable {
 public:
  enum class Bound : std::uint8_t { kNone, kLower, kUpper, kExact };

  // One atomic word, so that no thread sees half of one.
  struct Entry {
    std::uint16_t check;  // more bits of the hash
    std::int16_t value;
    std::int16_t depth;
    Bound bound;
    std::uint8_t best;  // the best child's place in the list of children

    // Whether the value answers a search with this window.
    [[nodiscard]] bool settles(int alpha, int beta) const {
      return (bound != Bound::kUpper || value <= alpha) &&
             (bound != Bound::kLower || value >= beta);
    }
  };

  explicit HeuristicTable(std::size_t bytes)
      : count_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)), buckets_(count_, true) {}

  [[nodiscard]] std::optional<Entry> find(Bits64 hash) const {
    for (const auto& slot : bucket(hash)) {
      const Entry entry = read(slot);
      if (entry.check == check_of(hash) && entry.bound != Bound::kNone) return entry;
    }
    return std::nullopt;
  }

  // It takes the place of the same position, or else of the shallower of two others.
  void store(Bits64 hash, Entry entry) {
    entry.check = check_of(hash);
    Bucket& slots = bucket(hash);
    const Entry first = read(slots[0]);
    const Entry second = read(slots[1]);
    const bool into_second =
        first.check != entry.check && (second.check == entry.check || second.depth < first.depth);
    slots[into_second ? 1 : 0].store(std::bit_cast<Bits64>(entry), std::memory_order_relaxed);
  }

 private:
  using Bucket = std::array<std::atomic<Bits64>, 2>;

  static std::uint16_t check_of(Bits64 hash) { return static_cast<std::uint16_t>(hash >> 16); }
  static Entry read(const std::atomic<Bits64>& slot) {
    return std::bit_cast<Entry>(slot.load(std::memory_order_relaxed));
  }
  [[nodiscard]] Bucket& bucket(Bits64 hash) const { return buckets_[bucket_index(hash, count_)]; }

  std::size_t count_;
  PagedArray<Bucket> buckets_;
};

}  // namespace fourfall::play
