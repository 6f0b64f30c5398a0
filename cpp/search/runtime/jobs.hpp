// Spreads a list of positions over threads. Each thread leads the next position that has no leader;
// when none is left, it helps with one that is still being solved. No thread outlives the call,
// and every job runs on a stack that is large enough, whatever the caller's is.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "search/runtime/budget.hpp"

namespace fourfall {

struct Jobs {
  std::size_t count = 0;
  int threads = 1;
  Limit limit;  // for each job

  // Called by the job's leader, and by any helpers, which leave when the leader is done.
  std::function<void(std::size_t job, NodeCounter& counter, ThreadRole role)> work;

  // The rest are called only on the calling thread, and may be empty. If one throws, the jobs are
  // stopped and the exception is passed on.
  std::function<void(std::size_t job)> deliver;  // in order, as soon as the job is done
  std::function<void()> check_in;                // about every 20 ms
};

// Once `stopped` is set, running jobs end early and the rest are neither started nor delivered.
// The first job always starts.
void run_jobs(const Jobs& jobs, std::atomic<bool>& stopped);

// Runs one job without a limit. If `check_in` throws, `work` is unwound from a step of its counter.
void run_alone(const std::function<void(NodeCounter&)>& work,
               const std::function<void()>& check_in);

}  // namespace fourfall
