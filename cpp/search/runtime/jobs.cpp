#include "search/runtime/jobs.hpp"

#include <condition_variable>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace fourfall {
namespace {

constexpr std::chrono::milliseconds kCheckInPeriod{20};

// Starting a thread costs more than most late positions do.
constexpr double kSecondsBeforeHelp = 0.0005;

class WorkerGroup {
 public:
  WorkerGroup(const Jobs& jobs, std::atomic<bool>& stopped) : jobs_(jobs), stopped_(stopped) {}
  WorkerGroup(const WorkerGroup&) = delete;
  WorkerGroup& operator=(const WorkerGroup&) = delete;

  ~WorkerGroup() {
    if (std::uncaught_exceptions() > exceptions_before_) stopped_ = true;
    for (std::thread& thread : threads_) thread.join();
  }

  void run() {
    // With several jobs and threads, the caller stays free to deliver results.
    if (jobs_.count > 1 && jobs_.threads > 1) start_threads(jobs_.threads);
    if (threads_.empty()) {
      const NodeCounter::Hook hook = [this] { attend_while_working(); };
      while (lead_next(hook)) deliver_finished();
    }
    while (!wait_for_progress()) deliver_finished();
    deliver_finished();
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  // The work goes ahead on fewer threads if the system refuses some.
  void start_threads(int count) {
    threads_started_ = true;
    threads_.reserve(count);
    try {
      while (std::ssize(threads_) < count) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
      return;
    }
  }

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

  void attend_while_working() {
    if (!threads_started_ && jobs_.threads > 1 && seconds_since(start_) > kSecondsBeforeHelp)
      start_threads(jobs_.threads - 1);
    check_in_if_due();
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
    progress_.wait_for(lock, kCheckInPeriod, [&] {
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
  std::vector<std::thread> threads_;
  std::size_t delivered_ = 0;
  bool threads_started_ = false;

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
  const auto job = [&](std::size_t /*job*/, NodeCounter& counter, ThreadRole /*role*/) {
    work(counter);
  };
  run_jobs({1, 1, {}, job, {}, check_in}, stopped);
}

}  // namespace fourfall
