// For each position, the moves that the opponent already has a proven answer to. A move after which
// many replies are answered leads back into what the table holds, so it is cheap to prove.
//
// Asking the table would take a lookup for every move, reply and answer. Instead, each position
// that fails is noted at the positions two moves before it. The notes only order moves, so a wrong
// or a lost one costs nothing but time.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "board/keys.hpp"
#include "platform/pages.hpp"
#include "search/drop/node.hpp"

namespace fourfall::drop {

template <class G>
class AnsweredReplies {
 public:
  using Bits = typename G::Bits;

  static constexpr int kLeastDepth = 21;  // that repays a count
  static constexpr int kLeastNotedDepth = kLeastDepth - 3;

  // One thread's way of adding notes. Their entries are seldom in its cache, and are slower still
  // to come from another core's. So it asks for them at once, but writes them at its next call.
  class Writer {
   public:
    explicit Writer(AnsweredReplies& replies) : replies_(replies) {}
    ~Writer() { write_pending(); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    // Takes in that the mover here misses a target. The top discs may have come in any order, so
    // each of the opponent's answers each of the mover's that lies on top without it.
    FOURFALL_NOINLINE void note(const G& geometry, Bits own, Bits occupied) {
      write_pending();
      const auto tops = [&](Bits discs) { return discs & ~(discs >> 1) & geometry.cells; };
      for (Bits answers = tops(occupied) & ~own; answers; answers = without_lowest(answers)) {
        const Bits unanswered = occupied ^ lowest_bit(answers);
        for (Bits replies = tops(unanswered) & own; replies; replies = without_lowest(replies)) {
          const Bits reply = lowest_bit(replies);
          const Bits64 hash = hash_of(geometry, own ^ reply, unanswered ^ reply);
          prefetch_for_write(&replies_.entry_at(hash));
          pending_[pending_count_++] = {hash, column_of(geometry, reply)};
        }
      }
    }

   private:
    struct Note {
      Bits64 hash;
      int column;
    };

    void write_pending() {
      for (const auto [hash, column] : std::span(pending_).first(pending_count_)) {
        const std::uint32_t columns = replies_.columns_at(hash) | (1U << column);
        replies_.entry_at(hash).store(tag_of(hash) | columns, std::memory_order_relaxed);
      }
      pending_count_ = 0;
    }

    AnsweredReplies& replies_;
    std::size_t pending_count_ = 0;
    std::array<Note, std::size_t{kMaxColumns} * kMaxColumns> pending_;  // set up to the count
  };

  // How many of the mover's moves here are known to miss a target. Which one matters little, since
  // a solve's targets are close together.
  [[nodiscard]] FOURFALL_INLINE int count(const G& geometry, Bits own, Bits occupied) const {
    return std::popcount(columns_at(hash_of(geometry, own, occupied)));
  }

  FOURFALL_INLINE void prefetch(const G& geometry, Bits own, Bits occupied) const {
    fourfall::prefetch(&entry_at(hash_of(geometry, own, occupied)));
  }

 private:
  // An entry is some bits of the hash, and under them a bit for each column. The newest wins.
  using Entry = std::atomic<std::uint32_t>;
  static constexpr int kSlotBits = 19;  // one huge page

  static FOURFALL_INLINE Bits64 hash_of(const G& geometry, Bits own, Bits occupied) {
    return hash_combine(0, discs_key(geometry, own, occupied, false));
  }

  static std::uint32_t tag_of(Bits64 hash) {
    return static_cast<std::uint32_t>(hash >> (48 - kSlotBits)) << kMaxColumns;
  }

  [[nodiscard]] Entry& entry_at(Bits64 hash) const { return entries_[hash >> (64 - kSlotBits)]; }

  [[nodiscard]] FOURFALL_INLINE std::uint32_t columns_at(Bits64 hash) const {
    const std::uint32_t columns = entry_at(hash).load(std::memory_order_relaxed) ^ tag_of(hash);
    return columns >> kMaxColumns == 0 ? columns : 0;
  }

  PagedArray<Entry> entries_{std::size_t{1} << kSlotBits, true};
};

}  // namespace fourfall::drop
