// A small transposition table that one thread has to itself, for shallow subtrees. Those are most
// of the nodes and seldom come up again, so it stays in the processor's cache and the newest entry
// wins.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "platform/pages.hpp"
#include "search/drop/history.hpp"
#include "search/table/access.hpp"

namespace fourfall::drop {

template <class Bits>
class LocalTable {
 public:
  [[nodiscard]] FOURFALL_INLINE Range range(Bits key) const {
    const Entry& entry = entries_[slot_of(key)];
    const int found = entry.key == key ? -1 : 0;
    return {(entry.above_least & found) - kInfinity, kInfinity - (entry.below_most & found)};
  }

  FOURFALL_INLINE void prefetch(Bits key) const { fourfall::prefetch(&entries_[slot_of(key)]); }

  FOURFALL_INLINE void record(Bits key, int target, int value) {
    Range known = range(key);
    (value >= target ? known.lower : known.upper) = value;
    assert(known.lower <= known.upper);
    entries_[slot_of(key)] = {key, known.lower + kInfinity, kInfinity - known.upper};
  }

 private:
  static constexpr int kSlotBits = 14;

  // The whole key, so a hit is a true fact. An entry of zeros says nothing.
  struct Entry {
    Bits key;
    int above_least;
    int below_most;
  };

  static Bits64 slot_of(Bits key) { return hash_combine(0, key) >> (64 - kSlotBits); }

  PagedArray<Entry> entries_{std::size_t{1} << kSlotBits, false};
};

// What one thread learns as it searches, and keeps to itself.
template <class Bits>
struct LocalTables {
  LocalTable<Bits> bounds;
  MoveHistory<Bits> history;
};

// Lends local tables to threads, so that they stay warm from one position to the next.
template <class Bits>
class LocalTablePool {
 public:
  struct GiveBack {
    LocalTablePool* pool;
    void operator()(LocalTables<Bits>* tables) const {
      const std::scoped_lock lock(pool->mutex_);
      pool->idle_.push_back(tables);
    }
  };
  using Loan = std::unique_ptr<LocalTables<Bits>, GiveBack>;

  Loan borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(all_.size() + 1);  // so that giving back cannot throw
      idle_.push_back(all_.emplace_back(std::make_unique<LocalTables<Bits>>()).get());
    }
    Loan loan(idle_.back(), {this});
    idle_.pop_back();
    return loan;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<LocalTables<Bits>>> all_;
  std::vector<LocalTables<Bits>*> idle_;
};

}  // namespace fourfall::drop
