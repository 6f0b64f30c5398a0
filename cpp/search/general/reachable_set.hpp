// The reachable set: every position that play can come to, which retrograde.hpp solves to prove a
// draw. A solver has one, lends it to one position at a time, and keeps what it has solved.
#pragma once

#include <memory>
#include <mutex>

#include "search/general/retrograde.hpp"

namespace fourfall::general {

template <disc::GameRules R>
struct SharedReachableSet {
  std::size_t memory_bytes;
  std::mutex mutex{};
  std::unique_ptr<Retrograde<R>> analysis{};
};

// One position's attempt to close the set of positions that it can reach.
template <disc::GameRules R>
class ReachableSetAttempt {
 public:
  using State = disc::State<typename R::Bits>;

  ReachableSetAttempt(const GameTree<R>& tree, SharedReachableSet<R>& shared, const State& root)
      : tree_(tree),
        shared_(shared),
        root_(root),
        lock_(shared.mutex, std::defer_lock),
        failed_(shared.memory_bytes == 0) {}
  ReachableSetAttempt(const ReachableSetAttempt&) = delete;
  ReachableSetAttempt& operator=(const ReachableSetAttempt&) = delete;

  // A half-built set would burden the next position with this one's work.
  ~ReachableSetAttempt() {
    if (lock_) shared_.analysis.reset();
  }

  [[nodiscard]] bool failed() const { return failed_; }

  // Spends up to `quota` nodes, or none while another thread has the analysis.
  std::optional<Evaluation> advance(std::uint64_t quota, NodeCounter& counter) {
    const bool paused = lock_.owns_lock();
    if (failed_ || (!lock_ && !lock_.try_lock())) return std::nullopt;
    auto& analysis = shared_.analysis;
    auto found = analysis ? analysis->lookup(tree_, root_) : std::nullopt;
    if (!found && quota > 0) {
      if (!analysis) analysis = std::make_unique<Retrograde<R>>(shared_.memory_bytes);
      const Progress progress = analysis->extend(tree_, root_, quota, counter);
      if (progress == Progress::kPaused) return std::nullopt;
      if (progress == Progress::kSolved) {
        found = analysis->lookup(tree_, root_);
      } else {
        // If earlier solutions took up room, it is worth starting again without them.
        failed_ = !analysis->holds_solutions();
        analysis.reset();
      }
    }
    // Work that is given up must go: the next position would finish it under its own history.
    if (paused && quota == 0) analysis.reset();
    lock_.unlock();
    return found;
  }

 private:
  const GameTree<R>& tree_;
  SharedReachableSet<R>& shared_;
  State root_;
  std::unique_lock<std::mutex> lock_;
  bool failed_;
};

}  // namespace fourfall::general
