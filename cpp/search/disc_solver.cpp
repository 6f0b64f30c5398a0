#include "search/disc_solver.hpp"

#include <algorithm>

#include "games/disc/score.hpp"
#include "search/budget_shares.hpp"
#include "search/table/access.hpp"

namespace fourfall {
namespace {

// The part of a solver's memory that is for the search for play.
constexpr std::size_t play_bytes(std::size_t memory_bytes) {
  return std::min(memory_bytes / 64, std::size_t{64} << 20);
}

std::unique_ptr<ExactSearch> make_exact_search(const Variant& variant, std::size_t memory_bytes) {
  if (variant.is_drop_game()) return make_drop_search(variant, memory_bytes);
  return make_general_search(variant, memory_bytes);
}

// Runs `work` on what is left of the counter, or on a short grace if the search was stopped.
template <class Work>
void with_last_effort(NodeCounter& counter, ThreadRole role, Work work) {
  const Budget& budget = counter.budget();
  if (role == ThreadRole::kHelper && (budget.stopped || budget.finished)) return;
  if (!budget.stopped) return work(counter);
  Budget grace(shares::kGraceAfterStop, never_stopped);
  NodeCounter grace_counter(grace);
  work(grace_counter);
}

// Whether a limit leaves anything to share out.
bool has_stages(const Request& request) { return request.advice && !request.limit.unlimited(); }

void allow_short_look(NodeCounter& counter) {
  counter.allow(shares::kShortLook);
  counter.cap(shares::kMostNodesOfShortLook);
}

void allow_the_rest(NodeCounter& counter) {
  counter.allow(1);
  counter.cap(counter.budget().limit.unlimited() ? shares::kMostNodesWithoutLimit
                                                 : Limit::kNoNodeLimit);
}

// What a position is worth to the player whose move led to it.
Evaluation one_move_earlier(Evaluation after, bool turn_passed) {
  if (after.distance) ++*after.distance;
  if (turn_passed) {
    after.lower = opposite(std::exchange(after.upper, opposite(after.lower)));
    if (after.score) after.score = -*after.score;
  }
  after.set_estimate(0.5);
  return after;
}

// Two proofs of one move. The table may have lost part of the first by the time of the second.
Evaluation combined(const Evaluation& first, Evaluation second) {
  second.lower = std::max(first.lower, second.lower);
  second.upper = std::min(first.upper, second.upper);
  check_consistent({static_cast<int>(second.lower), static_cast<int>(second.upper)});
  second.nodes += first.nodes;
  second.set_estimate(0.5);
  return second;
}

// Likewise for a position. A floor belongs to its own proof, so one of the two is taken whole.
const Proof& better_of(const Proof& first, const Proof& second) {
  const auto knowledge = [](const Evaluation& found) {
    return std::tuple(found.exact, static_cast<int>(found.lower) - static_cast<int>(found.upper),
                      found.distance.has_value());
  };
  return knowledge(first.found) > knowledge(second.found) ? first : second;
}

}  // namespace

DiscSolver::DiscSolver(const Variant& variant, std::size_t memory_bytes)
    : variant_(variant),
      rules_(variant),
      actions_(variant),
      search_(make_exact_search(variant, memory_bytes - play_bytes(memory_bytes))),
      play_{variant_, *search_, play::HeuristicTable(play_bytes(memory_bytes))} {}

std::vector<Evaluation> DiscSolver::evaluate(const disc::Position& position, const Request& request,
                                             NodeCounter& counter, ThreadRole role) {
  if (request.each_move) return evaluate_moves(position, request, counter, role);
  return {evaluate_position(position, request, counter, role)};
}

std::vector<Evaluation> DiscSolver::compare_with_best(const disc::Position& position, int played,
                                                      const Request& request, NodeCounter& counter,
                                                      ThreadRole role) {
  if (!variant_.is_drop_game() || request.weak || !request.limit.unlimited())
    return evaluate_moves(position, request, counter, role);
  std::vector<Evaluation> found{
      prove_move(position, move_of(position, played), request, counter, role)};
  Evaluation best = search_->prove(position, request, false, counter, role).found;
  const auto actions = found.front().exact && best.score
                           ? search_->best_actions(position, *best.score, request, counter, role)
                           : std::nullopt;
  if (!actions) return evaluate_moves(position, request, counter, role);
  best.set_estimate(0.5);
  for (const int action : *actions) {
    best.action = action;
    if (action != played) found.push_back(best);
  }
  std::ranges::sort(found, {}, &Evaluation::action);
  return found;
}

disc::Move DiscSolver::move_of(const disc::Position& position, int action) const {
  return disc::move_for(rules_.geometry, position.state, actions_.choice_at(action));
}

disc::Position DiscSolver::after(const disc::Position& position, disc::Move move) const {
  return position.followed_by(rules_.after(position.state, move));
}

std::optional<Evaluation> DiscSolver::final_result(const disc::Position& position) const {
  if (!rules_.moves(position.state).empty()) return std::nullopt;
  Result result = Result::kDraw;
  if (position.state.status == disc::Status::kWon) result = Result::kWin;
  if (position.state.status == disc::Status::kLost) result = Result::kLoss;
  Evaluation found = Evaluation::proven(result, 0);
  if (variant_.is_drop_game()) {
    found.score =
        static_cast<int>(result) *
        disc::win_score(count_bits(rules_.geometry.cells & ~position.state.occupied()) + 1);
  }
  return found;
}

Evaluation DiscSolver::evaluate_position(const disc::Position& position, const Request& request,
                                         NodeCounter& counter, ThreadRole role) {
  if (const auto found = final_result(position)) return *found;
  const bool within_reach = shares::is_within_reach(variant_, position, request);
  if (request.advice) counter.allow(within_reach ? shares::kSecondProof : shares::kFirstProof);
  Proof proof = search_->prove(position, request, request.advice, counter, role);
  if (!proof.found.exact && has_stages(request) && !within_reach &&
      (proof.found.result_proven() || looks_clear(position, request, counter, role))) {
    counter.allow(shares::kSecondProof);
    proof = better_of(proof, search_->prove(position, request, true, counter, role));
  }
  proof.found.set_estimate(0.5);
  if (request.advice && !proof.found.exact) {
    with_last_effort(counter, role,
                     [&](NodeCounter& rest) { advise(position, request, proof, rest, role); });
  }
  return proof.found;
}

bool DiscSolver::looks_clear(const disc::Position& position, const Request& request,
                             NodeCounter& counter, ThreadRole role) {
  const auto actions = unrefuted_actions(position, request, counter);
  allow_short_look(counter);
  const auto guesses = play::search(play_, position, actions, request, counter, role);
  counter.cap();
  return shares::is_clear(guesses.front().points);
}

// A move that is proven to draw or win beats any guess.
void DiscSolver::advise(const disc::Position& position, const Request& request, Proof& proof,
                        NodeCounter& counter, ThreadRole role) {
  Evaluation& found = proof.found;
  if (role != ThreadRole::kHelper && (found.lower != Result::kLoss || found.distance)) {
    counter.allow(found.result_proven() ? 1 : shares::kSecuringMove);
    found.action = search_->securing_action(position, proof.floor, request, counter);
  }
  if (found.action && found.result_proven()) return;
  const auto actions = unrefuted_actions(position, request, counter);
  allow_the_rest(counter);
  const play::Guess guess = play::search(play_, position, actions, request, counter, role).front();
  found.action = found.action.value_or(guess.action);
  found.set_estimate(guess.points, guess.margin);
}

// The legal actions that are not proven to lose, or all of them if each is.
std::vector<int> DiscSolver::unrefuted_actions(const disc::Position& position,
                                               const Request& request, NodeCounter& counter) {
  const int opponent = 1 - position.state.mover;
  std::vector<int> all;
  std::vector<int> unrefuted;
  rules_.moves(position.state).for_each([&](disc::Move move) {
    const disc::Position next = after(position, move);
    const bool loses = rules_.moves(next.state).empty()
                           ? next.state.winner() == opponent
                           : search_->known_to_win(next, opponent, request, counter);
    all.push_back(actions_.index_of(rules_, move));
    if (!loses) unrefuted.push_back(all.back());
  });
  return unrefuted.empty() ? all : unrefuted;
}

Evaluation DiscSolver::prove_move(const disc::Position& position, disc::Move move,
                                  const Request& request, NodeCounter& counter, ThreadRole role) {
  const disc::Position next = after(position, move);
  const std::uint64_t nodes_before = counter.nodes();
  auto later = final_result(next);
  if (!later) later = search_->prove(next, request, false, counter, role).found;
  Evaluation found = one_move_earlier(*later, next.state.mover != position.state.mover);
  found.action = actions_.index_of(rules_, move);
  found.nodes = counter.nodes() - nodes_before;
  return found;
}

std::vector<Evaluation> DiscSolver::evaluate_moves(const disc::Position& position,
                                                   const Request& request, NodeCounter& counter,
                                                   ThreadRole role) {
  std::vector<disc::Move> moves;
  rules_.moves(position.state).for_each([&](disc::Move move) { moves.push_back(move); });
  std::vector<Evaluation> found(moves.size());

  // A round shares its part of the limit among the moves that it takes up. There are two, so that
  // one hard move neither starves the others nor goes without what they leave.
  const auto prove_round = [&](double start, double end, auto is_wanted) {
    const auto wanted = [&](const Evaluation& move) { return !move.exact && is_wanted(move); };
    const auto count = static_cast<double>(std::ranges::count_if(found, wanted));
    int tried = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (!wanted(found[i])) continue;
      counter.allow(start + ((end - start) * ++tried / count));
      found[i] = combined(found[i], prove_move(position, moves[i], request, counter, role));
    }
  };
  const auto any = [](const Evaluation& /*move*/) { return true; };
  if (!has_stages(request) || shares::is_within_reach(variant_, position, request)) {
    const double end = request.advice ? shares::kSecondProof : 1;
    prove_round(0, end / 2, any);
    prove_round(end / 2, end, any);
  } else {
    prove_round(0, shares::kFirstProof, any);
    allow_short_look(counter);
    estimate_moves(position, request, found, counter, role);
    counter.cap();
    const auto clear = [](const Evaluation& move) { return shares::is_clear(move.estimate); };
    // The moves that are in doubt need time too.
    const bool all_clear = std::ranges::all_of(found, clear);
    prove_round(shares::kShortLook, all_clear ? shares::kSecondProof : shares::kClearMoves, clear);
  }
  if (request.advice) {
    with_last_effort(counter, role, [&](NodeCounter& rest) {
      allow_the_rest(rest);
      estimate_moves(position, request, found, rest, role);
    });
  }
  return found;
}

void DiscSolver::estimate_moves(const disc::Position& position, const Request& request,
                                std::vector<Evaluation>& moves, NodeCounter& counter,
                                ThreadRole role) {
  std::vector<int> actions;
  for (const Evaluation& move : moves) {
    if (!move.result_proven()) actions.push_back(*move.action);
  }
  if (actions.empty()) return;
  for (const play::Guess& guess : play::search(play_, position, actions, request, counter, role)) {
    Evaluation& move = *std::ranges::find(moves, std::optional(guess.action), &Evaluation::action);
    // The search for play may have proven it on the way.
    const disc::Position next = after(position, move_of(position, guess.action));
    for (int winner = 0; winner < 2; ++winner) {
      if (!search_->known_to_win(next, winner, request, counter)) continue;
      move.lower = move.upper = winner == position.state.mover ? Result::kWin : Result::kLoss;
      move.exact = request.weak;
    }
    move.set_estimate(guess.points, guess.margin);
  }
}

}  // namespace fourfall
