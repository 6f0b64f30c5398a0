// The transposition table that a solver's threads share.
//
// It starts small and grows in place up to its limit, so easy positions stay in the processor's
// caches and a short run never pays for memory that it does not need.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <tuple>

#include "platform/compiler.hpp"
#include "platform/pages.hpp"
#include "search/table/buckets.hpp"

namespace fourfall {

template <class Bucket>
class Table {
 public:
  using Address = typename Bucket::Address;

  static constexpr bool fits_in(std::size_t bytes) {
    return bytes / sizeof(Bucket) >= Bucket::kMinCount;
  }

  explicit Table(std::size_t bytes)
      : max_count_(std::clamp<std::uint64_t>(bytes / sizeof(Bucket), Bucket::kMinCount, kMaxCount)),
        buckets_(max_count_, true),
        count_(std::min(max_count_, kFirstCount)) {
    reset_room();
  }

  FOURFALL_INLINE void prefetch(const Address& address) const {
    fourfall::prefetch(&bucket(address));
  }
  FOURFALL_INLINE void prefetch_for_store(const Address& address) const {
    prefetch_for_write(&bucket(address));
  }
  [[nodiscard]] FOURFALL_INLINE TableEntry find(const Address& address) const {
    return bucket(address).find(address);
  }
  FOURFALL_INLINE void store(const Address& address, TableEntry entry) {
    bucket(address).store(address, entry);
  }

  // A thread holds a lease while it uses the table, and gives it up when `wants_to_grow`. While the
  // table grows, this does a little of that work and returns no lease, so that the caller can see
  // to its limits before it asks again.
  [[nodiscard]] std::shared_lock<std::shared_mutex> try_lease() {
    if (!wants_to_grow()) {
      std::shared_lock lease(growth_, std::try_to_lock);
      if (lease && unmoved_ == 0) return lease;
    } else if (const std::unique_lock exclusive(growth_, std::try_to_lock); exclusive) {
      if (wants_to_grow()) grow_a_little();
      return {};
    }
    if (!touch_new_pages()) std::this_thread::yield();
    return {};
  }

  // `find` and `store` for a thread without a lease. They work while the table grows, which can
  // take far longer than a time limit or Ctrl-C may be kept waiting.
  [[nodiscard]] TableEntry find_without_lease(const Address& address) {
    const std::shared_lock lock(growth_);
    return bucket_during_growth(address).find(address);
  }
  void store_without_lease(const Address& address, TableEntry entry) {
    // A long run of these stores must grow the table too, so each does a little of that.
    if (wants_to_grow()) std::ignore = try_lease();
    const std::shared_lock lock(growth_);
    bucket_during_growth(address).store(address, entry);
    count_stores(1);
  }

  void count_stores(std::int64_t stores) { room_.fetch_sub(stores, std::memory_order_relaxed); }
  [[nodiscard]] bool wants_to_grow() const { return room_.load(std::memory_order_relaxed) < 0; }

 private:
  static constexpr std::uint64_t kFirstCount = std::uint64_t{1} << 15;  // one huge page
  static constexpr std::uint64_t kMaxCount = std::uint64_t{1} << 31;
  static constexpr std::uint64_t kGrowthFactor = 4;
  static constexpr int kBucketsPerStep = 4096;
  static constexpr std::size_t kSmallestPage = 4096;

  [[nodiscard]] FOURFALL_INLINE Bucket& bucket(const Address& address) const {
    return buckets_[bucket_index(address.hash(), count_)];
  }

  // The old bucket, if its entries have yet to move, and otherwise the new one.
  [[nodiscard]] Bucket& bucket_during_growth(const Address& address) const {
    const std::uint64_t old_index = bucket_index(address.hash(), old_count_);
    return old_index < unmoved_ ? buckets_[old_index] : bucket(address);
  }

  void reset_room() {
    room_ =
        count_ == max_count_ ? INT64_MAX : static_cast<std::int64_t>(count_ * Bucket::kEntries / 2);
  }

  // No entry moves to a lower bucket, so going downwards never meets one that has already moved.
  void grow_a_little() {
    if (unmoved_ == 0) {
      unmoved_ = old_count_ = count_;
      count_ = std::min(max_count_, count_ * kGrowthFactor);
      to_touch_.store(count_, std::memory_order_relaxed);
    }
    for (int moved = 0; moved < kBucketsPerStep && unmoved_ > 0; ++moved) {
      --unmoved_;
      buckets_[unmoved_].drain(
          unmoved_, old_count_,
          [this](const Address& address, TableEntry entry) { store(address, entry); });
    }
    if (unmoved_ != 0) return;
    touched_.store(count_, std::memory_order_relaxed);
    reset_room();
  }

  // Has the system supply a few of the pages that the table grows into, if any are left. That takes
  // longer than moving the entries, and needs no lock, so the threads that wait can share it.
  bool touch_new_pages() {
    std::uint64_t next = touched_.load(std::memory_order_relaxed);
    const auto end = std::min(next + kFirstCount, to_touch_.load(std::memory_order_relaxed));
    if (next >= end || !touched_.compare_exchange_strong(next, end)) return false;
    for (; next < end; next += kSmallestPage / sizeof(Bucket)) buckets_[next].touch();
    return true;
  }

  std::uint64_t max_count_;
  PagedArray<Bucket> buckets_;
  std::uint64_t count_;
  std::uint64_t old_count_ = 0;
  std::uint64_t unmoved_ = 0;
  alignas(64) std::atomic<std::int64_t> room_{0};
  std::atomic<std::uint64_t> touched_{kFirstCount};  // the buckets below need no touch
  std::atomic<std::uint64_t> to_touch_{0};
  std::shared_mutex growth_;
};

}  // namespace fourfall
