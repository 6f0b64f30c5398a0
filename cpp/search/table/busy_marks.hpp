// Which positions other threads are inside, so that a thread can take a sibling first (the idea of
// Weill's ABDADA). A wrong mark changes only the order of the search.
#pragma once

#include <array>
#include <atomic>

#include "board/bits.hpp"

namespace fourfall {

class BusyMarks {
 public:
  [[nodiscard]] bool is_busy(Bits64 hash) const {
    return marks_[slot(hash)].load(std::memory_order_relaxed) == hash;
  }
  void enter(Bits64 hash) { marks_[slot(hash)].store(hash, std::memory_order_relaxed); }
  void leave(Bits64 hash) {
    if (is_busy(hash)) marks_[slot(hash)].store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr int kSlotBits = 12;
  static Bits64 slot(Bits64 hash) { return hash >> (64 - kSlotBits); }

  std::array<std::atomic<Bits64>, 1U << kSlotBits> marks_{};
};

// Marks a position as busy for as long as it lasts, even if the search is ended by an exception.
class BusyMark {
 public:
  BusyMark(BusyMarks& marks, Bits64 hash) : marks_(marks), hash_(hash) { marks_.enter(hash_); }
  ~BusyMark() { marks_.leave(hash_); }
  BusyMark(const BusyMark&) = delete;
  BusyMark& operator=(const BusyMark&) = delete;

 private:
  BusyMarks& marks_;
  Bits64 hash_;
};

}  // namespace fourfall
