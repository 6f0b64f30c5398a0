// A move picker: it hands out a node's moves, best rated first. It selects instead of sorting,
// because the first move usually causes a cutoff.
#pragma once

#include <algorithm>
#include <array>

#include "platform/compiler.hpp"

namespace fourfall {

class MovePicker {  // only the first `size_` entries are read
 public:
  static constexpr int kCapacity = 128;

  // Written without a branch, which the processor could not predict.
  FOURFALL_INLINE void add_if(bool wanted, int index, int rating) {
    entries_[size_] = (rating * kCapacity) + index;
    size_ += wanted ? 1 : 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] int size() const { return size_; }

  // Of the move that was added in this place, from 0, while none has been taken.
  [[nodiscard]] int rating_at(int place) const {
    return (entries_[place] & -kCapacity) / kCapacity;
  }

  // Raises the rating of each index by `rate(index)`.
  template <class Rater>
  FOURFALL_INLINE void add_ratings(Rater rate) {
    for (int i = 0; i < size_; ++i) entries_[i] += rate(entries_[i] & (kCapacity - 1)) * kCapacity;
  }

  FOURFALL_INLINE int take_best() { return take_best_entry() & (kCapacity - 1); }

  // The same, but an index that satisfies `must_wait` when its turn comes goes behind all others.
  template <class Predicate>
  int take_best_or_defer(Predicate must_wait) {
    constexpr int kDelay = 1 << 26;
    while (true) {
      const int entry = take_best_entry();
      const int index = entry & (kCapacity - 1);
      if (empty() || entry < -kDelay / 2 || !must_wait(index)) return index;
      entries_[size_++] = entry - kDelay;
    }
  }

 private:
  // Carries the best along and closes the gap that it leaves.
  FOURFALL_INLINE int take_best_entry() {
    int best = entries_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int other = entries_[i];
      entries_[i] = std::min(best, other);
      best = std::max(best, other);
    }
    return best;
  }

  int size_ = 0;
  std::array<int, kCapacity> entries_;
};

}  // namespace fourfall
