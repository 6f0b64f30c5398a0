// One thread's access to the shared transposition table during null-window searches: what is
// already proven, what other threads are proving, and when to give up.
#pragma once

#include <array>
#include <cassert>
#include <optional>
#include <stdexcept>
#include <utility>

#include "search/fact.hpp"
#include "search/runtime/budget.hpp"
#include "search/runtime/move_picker.hpp"
#include "search/table/busy_marks.hpp"
#include "search/table/table.hpp"

namespace fourfall {

inline constexpr int kInfinity = 128;  // beyond every value
inline constexpr int kAborted = 2 * kInfinity;

// What is proven about a value.
struct Range {
  int lower;
  int upper;

  [[nodiscard]] bool exact() const { return lower == upper; }
};

// Bounds that cross can only come from a fault, and would be reported as a proof. So this check,
// which is for the root, stays on in release builds.
inline void check_consistent(Range range) {
  if (range.lower > range.upper)
    throw std::logic_error("the search has contradicted itself; please report this position");
}

// The transposition table, and the marks by which its threads keep out of each other's way.
template <class Bucket>
struct SharedTable {
  explicit SharedTable(std::size_t table_bytes) : table(table_bytes) {}

  Table<Bucket> table;
  BusyMarks busy;
};

// A question is "is the value at least `target`?". Its answer is a lower bound that reaches the
// target, or an upper bound that falls short of it, or kAborted, which is never stored.
template <class Bucket>
class TableAccess {
 public:
  using Address = typename Bucket::Address;

  // The table grows to make room only for answers that took at least `least_kept` nodes.
  TableAccess(SharedTable<Bucket>& proofs, NodeCounter& counter, std::uint64_t least_kept = 0)
      : proofs_(proofs), counter_(counter), least_kept_(least_kept) {}

  // Runs `attempt` with a lease on the table until it returns true, as it may not when the table
  // has to grow. Returns false once the counter has run out.
  template <class Attempt>
  bool until_done(Attempt attempt) {
    while (true) {
      if (const auto lease = proofs_.table.try_lease()) {
        const bool done = attempt();
        proofs_.table.count_stores(std::exchange(stores_, 0));
        if (done) return true;
      }
      if (counter_.exhausted()) return false;
    }
  }

  // Runs `search` until it answers, or returns nothing once the counter has run out.
  template <class Search>
  std::optional<int> ask(const Address& address, int target, Search search) {
    int value = kAborted;
    const bool answered = until_done([&] {
      const auto known = answer(address, target);
      value = known ? *known : search();
      return value != kAborted;
    });
    return answered ? std::optional(value) : std::nullopt;
  }

  // As `range`, for a thread that is not inside `ask`.
  [[nodiscard]] Range look_up(const Address& address) {
    return range_of(proofs_.table.find_without_lease(address));
  }

  // Stores a lower bound from outside `ask`, ranked as if it had taken a thousand nodes.
  void keep(const Address& address, int lower) { keep_codes(address, lower + kInfinity, 0); }

  // The same for an upper bound.
  void keep_upper(const Address& address, int upper) { keep_codes(address, 0, kInfinity - upper); }

  // Stores a fact from a checkpoint, ranked by what it once cost.
  void restore(const Address& address, const Fact& fact) {
    const bool is_lower = fact.side == Fact::Side::kAtLeast;
    const Range known = look_up(address);
    if (is_lower ? fact.bound > known.upper : fact.bound < known.lower)
      throw std::invalid_argument("two facts contradict each other");
    keep_codes(address, is_lower ? fact.bound + kInfinity : 0,
               is_lower ? 0 : kInfinity - fact.bound,
               std::min<int>(fact.work, TableEntry::kWorkMask));
  }

  // Runs `search` where other threads can see it, and takes their answer if it comes first.
  template <class Search>
  FOURFALL_NOINLINE int search_shared(const Address& address, int target, Search search) {
    if (const auto known = answer(address, target)) return *known;
    assert(open_count_ < std::ssize(open_questions_));
    open_questions_[open_count_++] = {address, target};
    const BusyMark mark(proofs_.busy, address.hash());
    const int value = search();
    --open_count_;
    return value == kAborted ? answer(address, target).value_or(kAborted) : value;
  }

  [[nodiscard]] bool is_busy(const Address& address) const {
    return proofs_.busy.is_busy(address.hash());
  }

  // For a search that shares its work in its own way.
  [[nodiscard]] BusyMarks& busy_marks() const { return proofs_.busy; }

  // Counts a node, and returns false if the search must unwind.
  FOURFALL_INLINE bool enter_node() { return counter_.tick() || poll(); }
  [[nodiscard]] std::uint64_t nodes() const { return counter_.nodes(); }

  FOURFALL_INLINE void prefetch(const Address& address) const { proofs_.table.prefetch(address); }
  FOURFALL_INLINE void prefetch_for_store(const Address& address) const {
    proofs_.table.prefetch_for_store(address);
  }

  [[nodiscard]] FOURFALL_INLINE Range range(const Address& address) const {
    return range_of(proofs_.table.find(address));
  }

  [[nodiscard]] FOURFALL_INLINE std::optional<int> answer(const Address& address,
                                                          int target) const {
    const Range known = range(address);
    if (known.lower >= target) return known.lower;
    if (known.upper < target) return known.upper;
    return std::nullopt;
  }

  FOURFALL_INLINE void record(const Address& address, int target, int value,
                              std::uint64_t nodes_before) {
    assert(-kInfinity < value && value < kInfinity);
    const std::uint64_t cost = nodes() - nodes_before;
    const int work = TableEntry::work_for(cost);
    proofs_.table.store(address, value >= target ? TableEntry::of(value + kInfinity, 0, work)
                                                 : TableEntry::of(0, kInfinity - value, work));
    stores_ += cost >= least_kept_ ? 1 : 0;
  }

 private:
  struct Question {
    Address address;
    int target;
  };

  // An entry counts its bounds from infinity, because 0 must say nothing.
  FOURFALL_INLINE static Range range_of(TableEntry entry) {
    const Range known{entry.lower_code() - kInfinity, kInfinity - entry.upper_code()};
    assert(known.lower <= known.upper);
    return known;
  }

  void keep_codes(const Address& address, int lower_code, int upper_code,
                  int work = TableEntry::work_for(1000)) {
    proofs_.table.store_without_lease(address, TableEntry::of(lower_code, upper_code, work));
  }

  // Gives up when the table must grow, when another thread has answered a question that this one
  // is still working on, or when the counter runs out.
  FOURFALL_NOINLINE bool poll() {
    proofs_.table.count_stores(std::exchange(stores_, 0));
    if (proofs_.table.wants_to_grow()) return false;
    for (int level = 0; level < open_count_; ++level) {
      if (answer(open_questions_[level].address, open_questions_[level].target)) return false;
    }
    return counter_.poll();
  }

  SharedTable<Bucket>& proofs_;
  NodeCounter& counter_;
  std::uint64_t least_kept_;
  std::int64_t stores_ = 0;
  int open_count_ = 0;
  std::array<Question, std::size_t{2} * kInfinity> open_questions_;  // set up to open_count_
};

}  // namespace fourfall
