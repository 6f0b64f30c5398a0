// What a long search tells its caller while it runs: how far it has got, and the facts that were
// costly to prove. The searching threads write to it, and any thread may read it.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "search/evaluation.hpp"
#include "search/fact.hpp"

namespace fourfall {

class Watch {
 public:
  explicit Watch(bool keeps_facts) : least_cost_(keeps_facts ? kLeastCost : Limit::kNoNodeLimit) {}

  // Counts a budget's nodes as they are spent, for as long as it lasts.
  class Following {
   public:
    Following(Watch& watch, const Budget& budget) : watch_(watch), budget_(budget) {
      const std::scoped_lock lock(watch_.mutex_);
      watch_.budgets_.push_back(&budget_);
    }
    ~Following() {
      const std::scoped_lock lock(watch_.mutex_);
      std::erase(watch_.budgets_, &budget_);
      watch_.so_far_.nodes += budget_.nodes;
    }
    Following(const Following&) = delete;
    Following& operator=(const Following&) = delete;

   private:
    Watch& watch_;
    const Budget& budget_;
  };

  // Takes in proven bounds on the result, and perhaps an action that secures the lower one.
  void narrow(Result lower, Result upper, std::optional<int> action = {}) {
    const std::scoped_lock lock(mutex_);
    if (action && lower >= so_far_.lower) so_far_.action = action;
    so_far_.lower = std::max(so_far_.lower, lower);
    so_far_.upper = std::min(so_far_.upper, upper);
    so_far_.set_estimate(0.5);
  }

  [[nodiscard]] Evaluation so_far() const {
    const std::scoped_lock lock(mutex_);
    Evaluation found = so_far_;
    for (const Budget* budget : budgets_) found.nodes += budget->nodes;
    return found;
  }

  // Whether a fact that took so many nodes is worth keeping.
  [[nodiscard]] bool wants(std::uint64_t cost) const {
    return cost >= least_cost_.load(std::memory_order_relaxed);
  }

  void add(const Fact& fact) {
    const std::scoped_lock lock(mutex_);
    facts_.push_back(fact);
  }

  // The facts since the last call. The longer a search runs, the costlier they must be, so that
  // each doubling of its time adds about the same number.
  std::vector<Fact> take_facts() {
    constexpr int kShareOfAllNodes = 1 << 17;
    least_cost_ = std::max(least_cost_.load(), so_far().nodes / kShareOfAllNodes);
    const std::scoped_lock lock(mutex_);
    return std::exchange(facts_, {});
  }

 private:
  static constexpr std::uint64_t kLeastCost = 1024;

  std::atomic<std::uint64_t> least_cost_;
  mutable std::mutex mutex_;  // guards what follows
  Evaluation so_far_;         // its nodes are those of the budgets that have ended
  std::vector<const Budget*> budgets_;
  std::vector<Fact> facts_;
};

}  // namespace fourfall
