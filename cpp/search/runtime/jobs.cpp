#include "search/runtime/jobs.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>

#include "platform/thread.hpp"

namespace fourfall {
namespace {

constexpr std::chrono::milliseconds kCheckInPeriod{20};

// Starting a thread costs more than most late positions do.
constexpr std::chrono::microseconds kDelayBeforeHelp{500};

// The threads of one call, and the jobs that they have taken.
class WorkerGroup {
 public:
  WorkerGroup(const Jobs& jobs, std::atomic<bool>& stopped) : jobs_(jobs), stopped_(stopped) {}
  WorkerGroup(const WorkerGroup&) = delete;
  WorkerGroup& operator=(const WorkerGroup&) = delete;

  ~WorkerGroup() {
    if (std::uncaught_exceptions() > exceptions_before_) stopped_ = true;
    threads_.clear();  // waits for each
  }

  void run() {
    // With several jobs and threads, the caller stays free to deliver results. A caller with a
    // small stack cannot search at all.
    const bool caller_can_search = has_stack_for_search();
    try {
      if (jobs_.count > 1 && jobs_.threads > 1) {
        start_threads(jobs_.threads);
      } else if (!caller_can_search) {
        start_threads(1);
      }
    } catch (const std::system_error&) {  // the work goes ahead on the threads that there are
      if (threads_.empty() && !caller_can_search) throw;
    }
    if (threads_.empty()) {
      const NodeCounter::Hook hook = [this] {
        start_helpers_if_due(jobs_.threads - 1);
        check_in_if_due();
      };
      while (lead_next(hook)) deliver_finished();
    }
    while (!wait_for_progress()) {
      start_helpers_if_due(jobs_.threads);
      deliver_finished();
    }
    deliver_finished();
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void start_threads(int total) {
    while (std::ssize(threads_) < total) threads_.emplace_back([this] { serve(); });
  }

  void start_helpers_if_due(int total) {
    if (all_threads_tried_ || Clock::now() - start_ < kDelayBeforeHelp) return;
    all_threads_tried_ = true;
    try {
      start_threads(total);
    } catch (const std::system_error&) {
      return;
    }
  }

  // What each of our threads does.
  void serve() {
    try {
      while (lead_next({}) || help_oldest()) {
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      stopped_ = true;
      progress_.notify_all();
    }
  }

  [[nodiscard]] bool all_started() const {
    return started_ == jobs_.count || (stopped_ && started_ > 0);
  }

  bool lead_next(const NodeCounter::Hook& hook) {
    const auto budget = std::make_shared<Budget>(jobs_.limit, stopped_);
    std::unique_lock lock(mutex_);
    if (all_started()) return false;
    const std::size_t job = started_++;
    running_.emplace(job, budget);
    lock.unlock();

    const auto finish = [&] {
      budget->finished = true;
      lock.lock();
      running_.erase(job);
      if (jobs_.deliver || all_started()) progress_.notify_all();
    };
    try {
      NodeCounter counter(*budget, hook);
      jobs_.work(job, counter, jobs_.threads > 1 ? ThreadRole::kLeader : ThreadRole::kAlone);
    } catch (...) {
      stopped_ = true;
      finish();
      failure_ = std::current_exception();  // under the same lock, so the job is never delivered
      throw;
    }
    finish();
    return true;
  }

  bool help_oldest() {
    std::unique_lock lock(mutex_);
    if (running_.empty()) return false;
    const auto [job, budget] = *running_.begin();
    lock.unlock();
    {
      NodeCounter counter(*budget);
      jobs_.work(job, counter, ThreadRole::kHelper);
    }
    lock.lock();
    progress_.wait(lock, [&budget = *budget] { return budget.finished.load(); });
    return true;
  }

  void check_in_if_due() {
    if (!jobs_.check_in || Clock::now() - last_check_in_ < kCheckInPeriod) return;
    jobs_.check_in();
    last_check_in_ = Clock::now();
  }

  // Every job below this one is done.
  [[nodiscard]] std::size_t first_unfinished() const {
    return running_.empty() ? started_ : running_.begin()->first;
  }

  // Returns whether all the work is over.
  bool wait_for_progress() {
    std::unique_lock lock(mutex_);
    const auto over = [this] { return all_started() && running_.empty(); };
    progress_.wait_for(lock, all_threads_tried_ ? kCheckInPeriod : kDelayBeforeHelp, [&] {
      return over() || (jobs_.deliver && first_unfinished() > delivered_);
    });
    return over();
  }

  void deliver_finished() {
    check_in_if_due();
    if (!jobs_.deliver) return;
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    const std::size_t end = first_unfinished();
    lock.unlock();
    while (delivered_ < end) jobs_.deliver(delivered_++);
  }

  const Jobs& jobs_;
  std::atomic<bool>& stopped_;

  // The calling thread's own.
  int exceptions_before_ = std::uncaught_exceptions();
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_check_in_ = start_;
  std::deque<SearchThread> threads_;
  std::size_t delivered_ = 0;
  bool all_threads_tried_ = false;

  std::mutex mutex_;  // guards what follows
  std::condition_variable progress_;
  std::size_t started_ = 0;
  std::map<std::size_t, std::shared_ptr<Budget>> running_;
  std::exception_ptr failure_;
};

}  // namespace

void run_jobs(const Jobs& jobs, std::atomic<bool>& stopped) { WorkerGroup(jobs, stopped).run(); }

void run_alone(const std::function<void(NodeCounter&)>& work,
               const std::function<void()>& check_in) {
  std::atomic<bool> stopped{false};
  struct Abandoned : std::exception {};
  const auto job = [&](std::size_t /*job*/, NodeCounter& outer, ThreadRole /*role*/) {
    Budget budget({}, stopped);
    NodeCounter counter(budget, [&] {
      if (outer.exhausted()) throw Abandoned{};
    });
    try {
      work(counter);
    } catch (const Abandoned&) {  // a check-in has thrown, and the caller gets that exception
      return;
    }
  };
  run_jobs({1, 1, {}, job, {}, check_in}, stopped);
}

}  // namespace fourfall
