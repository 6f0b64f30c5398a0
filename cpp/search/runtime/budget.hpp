// Limits on a search, and the node counter by which each of its threads learns that it is time to
// stop.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace fourfall {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Limit {
  static constexpr std::uint64_t kNoNodeLimit = std::numeric_limits<std::uint64_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = kNoNodeLimit;

  [[nodiscard]] bool unlimited() const { return *this == Limit{}; }
  [[nodiscard]] Limit scaled(double share) const {
    if (share >= 1) return *this;
    return {seconds * share, nodes == kNoNodeLimit
                                 ? nodes
                                 : static_cast<std::uint64_t>(static_cast<double>(nodes) * share)};
  }
  friend bool operator==(const Limit&, const Limit&) = default;
};

// How a thread takes part in solving a position.
enum class ThreadRole : std::uint8_t { kAlone, kLeader, kHelper };

// The stop flag of work that nothing interrupts.
inline const std::atomic<bool> never_stopped{false};

// What the threads that work on one position may spend together.
struct Budget {
  Budget(Limit job_limit, const std::atomic<bool>& stop_flag)
      : limit(job_limit), stopped(stop_flag) {}

  Limit limit;
  const std::atomic<bool>& stopped;
  Clock::time_point start = Clock::now();
  std::atomic<std::uint64_t> nodes{0};
  std::atomic<bool> finished{false};  // the answer is in, so helpers may leave
};

// One thread's count of nodes against a budget. `tick` is a decrement; the clock and the shared
// state are read only in `poll`.
class NodeCounter {
 public:
  using Hook = std::function<void()>;

  explicit NodeCounter(Budget& budget, Hook on_poll = {})
      : budget_(budget), on_poll_(std::move(on_poll)), allowed_(budget.limit) {}
  ~NodeCounter() { settle(); }
  NodeCounter(const NodeCounter&) = delete;
  NodeCounter& operator=(const NodeCounter&) = delete;

  // Counts a node. When it returns false, call `poll`, which counts the node if it may go ahead.
  bool tick() { return --countdown_ >= 0; }

  bool poll() {
    if (exhausted()) return false;
    granted_ =
        static_cast<std::int64_t>(std::min({interval_, allowed_.nodes - total_, cap_ - settled_}));
    countdown_ = granted_ - 1;
    return true;
  }

  // For searches that do nothing else at a poll.
  bool step() { return tick() || poll(); }

  bool exhausted() {
    settle();
    if (on_poll_) on_poll_();
    return budget_.stopped.load(std::memory_order_relaxed) ||
           budget_.finished.load(std::memory_order_relaxed) || total_ >= allowed_.nodes ||
           settled_ >= cap_ ||
           (std::isfinite(allowed_.seconds) && seconds_since(budget_.start) >= allowed_.seconds);
  }

  // Stops this thread once `share` of the whole limit is spent, to keep the rest for later work.
  void allow(double share) {
    settle();
    allowed_ = budget_.limit.scaled(share);
  }

  // Stops this thread after `count` more of its own nodes.
  void cap(std::uint64_t count = Limit::kNoNodeLimit) {
    settle();
    cap_ = count == Limit::kNoNodeLimit ? count : settled_ + count;
  }

  // Counts nodes that another counter has allowed on this one's behalf.
  void add(std::uint64_t count) {
    settle();
    granted_ = static_cast<std::int64_t>(count);
    settle();
  }

  [[nodiscard]] std::uint64_t nodes_left() const {
    return std::min(allowed_.nodes - std::min(allowed_.nodes, total_nodes()),
                    cap_ - std::min(cap_, nodes()));
  }

  // Searches with slow nodes poll more often.
  void poll_every(std::uint64_t count) { interval_ = count; }

  [[nodiscard]] std::uint64_t nodes() const { return settled_ + unsettled(); }
  // Of all threads.
  [[nodiscard]] std::uint64_t total_nodes() const { return budget_.nodes + unsettled(); }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  // For a counter that stands in for this one. Without the hook, it would keep Ctrl-C waiting.
  [[nodiscard]] const Hook& hook() const { return on_poll_; }

 private:
  [[nodiscard]] std::uint64_t unsettled() const {
    return static_cast<std::uint64_t>(granted_ - std::max<std::int64_t>(countdown_, 0));
  }

  void settle() {
    const std::uint64_t used = unsettled();
    total_ = budget_.nodes.fetch_add(used, std::memory_order_relaxed) + used;
    settled_ += used;
    granted_ = countdown_ = 0;
  }

  std::int64_t countdown_ = 0;
  std::int64_t granted_ = 0;
  std::uint64_t settled_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t cap_ = Limit::kNoNodeLimit;
  std::uint64_t interval_ = 1024;
  Budget& budget_;
  Hook on_poll_;
  Limit allowed_;
};

}  // namespace fourfall
