#include "search/solver.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <thread>

#include "book/book.hpp"
#include "games/errors.hpp"
#include "search/network/cost_network.hpp"
#include "search/network/line_network.hpp"
#include "search/network/value_network.hpp"
#include "search/sampling_search.hpp"

namespace fourfall {
namespace {

// Answers the request about position number `index`, as one of the threads that work on it.
using Evaluator = std::function<std::vector<Evaluation>(std::size_t index, const Position& position,
                                                        NodeCounter& counter, ThreadRole role)>;

Evaluator disc_evaluator(const std::shared_ptr<DiscSolver>& solver, const Request& request) {
  return [solver, &request](std::size_t index, const Position& position, NodeCounter& counter,
                            ThreadRole role) {
    return request.played.empty() ? solver->evaluate(position.discs, request, counter, role)
                                  : solver->compare_with_best(position.discs, request.played[index],
                                                              request, counter, role);
  };
}

// The threads on one game share its advisor, which lasts while any of them is at work.
Evaluator sampling_evaluator(const Request& request) {
  struct Advisors {
    std::mutex mutex;
    std::map<std::size_t, std::weak_ptr<SamplingSearch>> by_index;
  };
  return [&request, advisors = std::make_shared<Advisors>()](
             std::size_t index, const Position& position, NodeCounter& counter, ThreadRole role) {
    std::unique_lock lock(advisors->mutex);
    std::erase_if(advisors->by_index, [](const auto& entry) { return entry.second.expired(); });
    auto advisor = advisors->by_index[index].lock();
    if (!advisor) {
      advisor = make_sampling_search(*position.game, request);
      advisors->by_index[index] = advisor;
    }
    lock.unlock();
    advisor->sample(counter);
    return role == ThreadRole::kHelper ? std::vector<Evaluation>{} : advisor->evaluations();
  };
}

void check_played(const Positions& positions, const Request& request) {
  if (request.played.empty()) return;
  if (!request.each_move || request.played.size() != positions.count)
    fail_move("played needs each_move, and an action for each game");
  for (std::size_t index = 0; index < positions.count; ++index) {
    const auto position = positions.at(index);
    if (position && !is_legal(positions.variant, *position, request.played[index]))
      fail_move("the action played in game " + std::to_string(index) + " is not legal");
  }
}

void check_book(const Request& request, const Variant& variant) {
  if (!request.book) return;
  const Variant& books = request.book->index().variant();
  if (books != variant && books != variant.drop_game()) {
    fail_book("the book is for " + books.name() + ", not " + variant.name());
  }
}

void check_question(const Request& request, const Variant& variant) {
  if (!request.at_least) return;
  if (!variant.is_drop_game() || request.each_move || request.advice)
    fail_variant("at_least needs a game with scores, and neither each_move nor advice");
}

void check_network(const auto& network, const Variant& variant) {
  if (network && network->shape != variant.shape)
    fail_variant("the network is for another grid than " + variant.name());
}

}  // namespace

// Lets `stop` reach a call for as long as it lasts, and no later call.
class Solver::Call {
 public:
  Call(Solver& solver, const Request& request) : solver_(solver) {
    const std::scoped_lock lock(solver_.mutex_);
    // A check-in holds a lease on the table, so a search within one would wait for ever.
    for (const Call* other : solver_.calls_) {
      if (other->thread_ == thread_ && other->checking_in_)
        throw std::runtime_error("a signal handler cannot use the solver that it interrupted");
    }
    stopped = request.stops.value_or(solver_.stops_) != solver_.stops_;
    solver_.calls_.insert(this);
  }
  ~Call() {
    const std::scoped_lock lock(solver_.mutex_);
    solver_.calls_.erase(this);
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  void run(Jobs jobs) {
    if (const CheckIn check_in = jobs.check_in) {
      jobs.check_in = [this, check_in] {
        checking_in_ = true;
        check_in();  // if it throws, the call is over
        checking_in_ = false;
      };
    }
    run_jobs(jobs, stopped);
  }

  std::atomic<bool> stopped{false};

 private:
  Solver& solver_;
  std::thread::id thread_ = std::this_thread::get_id();
  bool checking_in_ = false;  // used only by `thread_`
};

void Solver::evaluate(const Positions& positions, const Request& request, const Sink& sink,
                      const CheckIn& check_in) {
  const Variant& variant = positions.variant;
  check_book(request, variant);
  check_network(request.cost_network, variant);
  check_network(request.line_network, variant);
  check_network(request.value_network, variant);
  check_played(positions, request);
  check_question(request, variant);
  if (positions.count == 0) return;
  Call call(*this, request);
  Limit limit = request.limit;
  if (!variant.is_disc_game() && limit.unlimited()) limit.nodes = kDefaultPlayouts;
  const Evaluator evaluator = variant.is_disc_game() ? disc_evaluator(solver_for(variant), request)
                                                     : sampling_evaluator(request);
  const auto work = [&](std::size_t index, NodeCounter& counter, ThreadRole role) {
    const auto position = positions.at(index);
    if (!position) return;
    std::optional<Watch::Following> following;
    if (request.watch && role != ThreadRole::kHelper)
      following.emplace(*request.watch, counter.budget());
    auto found = evaluator(index, *position, counter, role);
    if (role == ThreadRole::kHelper) return;
    if (!request.each_move) found.front().nodes = counter.total_nodes();
    sink.store(index, std::move(found));
  };
  call.run({positions.count, threads_, limit, work, sink.deliver, check_in});
}

void Solver::restore(const Variant& variant, std::span<const Fact> facts) {
  if (!variant.is_disc_game()) fail_variant("only the disc games have proofs to restore");
  const Call call(*this, {});
  try {
    solver_for(variant)->restore(facts);
  } catch (const std::invalid_argument&) {
    clear();
    throw;
  }
}

void Solver::stop() {
  const std::scoped_lock lock(mutex_);
  ++stops_;
  for (Call* call : calls_) call->stopped = true;
}

void Solver::clear() {
  const std::scoped_lock lock(mutex_);
  disc_solver_.reset();
}

std::shared_ptr<DiscSolver> Solver::solver_for(const Variant& variant) {
  const std::scoped_lock lock(mutex_);
  if (!disc_solver_ || disc_solver_->variant() != variant) {
    disc_solver_.reset();  // first, so that two tables are not held at once
    disc_solver_ = std::make_shared<DiscSolver>(variant, memory_bytes_);
  }
  return disc_solver_;
}

}  // namespace fourfall
