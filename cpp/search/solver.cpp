#include "search/solver.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <thread>

#include "games/disc/game.hpp"
#include "games/disc/position_text.hpp"
#include "games/errors.hpp"
#include "search/quatro/advisor.hpp"

namespace fourfall {
namespace {

using Evaluator =
    std::function<std::vector<Evaluation>(std::size_t job, NodeCounter& counter, ThreadRole role)>;

Evaluator disc_evaluator(const std::shared_ptr<DiscSolver>& solver,
                         std::span<const Game* const> games, const Request& request) {
  return [=](std::size_t job, NodeCounter& counter, ThreadRole role) {
    const disc::AnyState& state = static_cast<const disc::Game*>(games[job])->state();
    return request.played.empty()
               ? solver->evaluate(state, request, counter, role)
               : solver->compare_with_best(state, request.played[job], request, counter, role);
  };
}

// The threads on one game share its advisor, which lasts while any of them is at work.
Evaluator quatro_evaluator(std::span<const Game* const> games, const Request& request) {
  struct Advisors {
    std::mutex mutex;
    std::map<std::size_t, std::weak_ptr<sampling::Advisor>> by_job;
  };
  return [=, advisors = std::make_shared<Advisors>()](std::size_t job, NodeCounter& counter,
                                                      ThreadRole role) {
    std::unique_lock lock(advisors->mutex);
    std::erase_if(advisors->by_job, [](const auto& entry) { return entry.second.expired(); });
    auto advisor = advisors->by_job[job].lock();
    if (!advisor) {
      advisor = std::make_shared<sampling::Advisor>(static_cast<const quatro::Game&>(*games[job]),
                                                    request);
      advisors->by_job[job] = advisor;
    }
    lock.unlock();
    advisor->sample(counter);
    return role == ThreadRole::kHelper ? std::vector<Evaluation>{} : advisor->evaluations();
  };
}

std::int8_t board_score(const Evaluation& move, bool weak) {
  if (!move.exact) return kUnknownScore;
  return static_cast<std::int8_t>(weak ? static_cast<int>(move.lower)
                                       : move.score.value_or(kUnknownScore));
}

void check_played(std::span<const Game* const> games, const Request& request) {
  if (request.played.empty()) return;
  if (!request.each_move || request.played.size() != games.size())
    fail_move("played needs each_move, and an action for each game");
  for (std::size_t job = 0; job < games.size(); ++job) {
    if (std::ranges::count(games[job]->legal_actions(), request.played[job]) == 0)
      fail_move("the action played in game " + std::to_string(job) + " is not legal");
  }
}

void check_has_scores(const Variant& variant) {
  if (!variant.drops_only())
    fail_variant("only classic and five have scores, not " + variant.name());
}

void check_book(const Request& request, const Variant& variant) {
  if (request.book && request.book->index().variant() != variant) {
    fail_book("the book is for " + request.book->index().variant().name() + ", not " +
              variant.name());
  }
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

void Solver::evaluate(std::span<const Game* const> games, const Request& request,
                      const Receiver& receive, const CheckIn& check_in) {
  if (games.empty()) return;
  const Variant& variant = games.front()->variant();
  if (std::ranges::any_of(games, [&](const Game* game) { return game->variant() != variant; })) {
    fail_variant("games that are solved together must be of one variant");
  }
  check_book(request, variant);
  for (const Game* game : games) check(*game);
  check_played(games, request);
  Call call(*this, request);
  Limit limit = request.limit;
  if (variant.quatro && limit.unlimited()) limit.nodes = sampling::kDefaultPlayouts;
  const Evaluator evaluator = variant.quatro ? quatro_evaluator(games, request)
                                             : disc_evaluator(solver_for(variant), games, request);

  std::vector<std::vector<Evaluation>> found(games.size());
  const auto work = [&](std::size_t job, NodeCounter& counter, ThreadRole role) {
    auto evaluations = evaluator(job, counter, role);
    if (role == ThreadRole::kHelper) return;
    if (!request.each_move) evaluations.front().nodes = counter.total_nodes();
    found[job] = std::move(evaluations);
  };
  const auto deliver = [&](std::size_t job) { receive(job, std::move(found[job])); };
  call.run({games.size(), threads_, limit, work, deliver, check_in});
}

void Solver::check(const Game& game) {
  if (game.variant().quatro) sampling::check_advisable(static_cast<const quatro::Game&>(game));
}

void Solver::score_boards(const Variant& variant, std::span<const std::int8_t> boards,
                          Request request, std::span<std::int8_t> scores, const CheckIn& check_in) {
  check_has_scores(variant);
  check_book(request, variant);
  constexpr std::size_t kBoardsPerCheck = 16384;
  const auto cells = static_cast<std::size_t>(variant.shape.cell_count());
  const auto columns = static_cast<std::size_t>(variant.shape.columns);
  const std::size_t count = boards.size() / cells;
  const auto board = [&](std::size_t index) {
    return disc::read_cells(variant, boards.subspan(index * cells, cells));
  };

  Call call(*this, request);
  const disc::AnyRules rules(variant);
  std::ranges::fill(scores, kUnknownScore);
  for (std::size_t index = 0; index < count; ++index) {
    if (call.stopped) return;
    std::ranges::fill(scores.subspan(index * columns, columns), kIllegalScore);
    if (check_in && index % kBoardsPerCheck == 0) check_in();
    try {
      rules.moves(board(index)).for_each([&](disc::Move move) {
        scores[(index * columns) + rules.column_of(move)] = kUnknownScore;
      });
    } catch (const InputError& error) {
      throw InputError(error.kind, "boards[" + std::to_string(index) + "] is a " + error.what());
    }
  }

  request.each_move = true;
  request.advice = false;
  const auto solver = solver_for(variant);
  const auto work = [&](std::size_t job, NodeCounter& counter, ThreadRole role) {
    const auto moves = solver->evaluate(board(job), request, counter, role);
    if (role == ThreadRole::kHelper) return;
    for (const Evaluation& move : moves)
      scores[(job * columns) + move.action.value_or(0)] = board_score(move, request.weak);
  };
  call.run({count, threads_, request.limit, work, {}, check_in});
}

void Solver::score_states(const Variant& variant,
                          std::span<const std::optional<disc::AnyState>> states, Request request,
                          const ScoreReceiver& receive, const CheckIn& check_in) {
  check_has_scores(variant);
  check_book(request, variant);
  request.each_move = request.advice = false;
  Call call(*this, request);
  const auto solver = solver_for(variant);
  std::vector<std::int8_t> scores(states.size(), kIllegalScore);
  const auto work = [&](std::size_t job, NodeCounter& counter, ThreadRole role) {
    const auto& state = states[job];
    if (!state) return;
    const auto found = solver->evaluate(*state, request, counter, role);
    if (role != ThreadRole::kHelper) scores[job] = board_score(found.front(), request.weak);
  };
  std::size_t known = 0;
  std::size_t handed_over = 0;
  const auto hand_over = [&] {
    const std::size_t first = std::exchange(handed_over, known);
    if (first < known) receive(std::span(scores).subspan(first, known - first));
    if (check_in) check_in();
  };
  const auto deliver = [&](std::size_t job) { known = job + 1; };
  call.run({states.size(), threads_, request.limit, work, deliver, hand_over});
  hand_over();
}

void Solver::score_frontier(const book::Frontier& frontier, std::size_t first,
                            std::span<std::int8_t> scores, const CheckIn& check_in) {
  const Request request{.advice = false, .among_neighbours = true};
  Call call(*this, request);
  std::ranges::fill(scores, kUnknownScore);
  const auto solver = solver_for(frontier.index().variant());
  const auto work = [&](std::size_t job, NodeCounter& counter, ThreadRole role) {
    const auto found = solver->evaluate(frontier.state_at(first + job), request, counter, role);
    if (role != ThreadRole::kHelper) scores[job] = board_score(found.front(), false);
  };
  call.run({scores.size(), threads_, {}, work, {}, check_in});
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
