#include "search/disc_solver.hpp"

#include <algorithm>

#include "games/disc/score.hpp"
#include "search/play/alpha_beta.hpp"
#include "search/table/access.hpp"

namespace fourfall {
namespace {

// Shares of a limit, counted from its start.
constexpr double kProofShare = 0.8;
constexpr double kSecuringShare = 0.9;

// A stopped search still owes a sensible move, and may take this long over it.
constexpr Limit kGraceAfterStop{.seconds = 0.02, .nodes = 50'000};

// Without a limit, a guess is needed only where a proof is impossible, and nothing else would end
// it.
constexpr std::uint64_t kMostNodesWithoutLimit = 2'000'000;

// Runs `work` on what is left of the counter, or on a short grace if the search was stopped.
template <class Work>
void with_last_effort(NodeCounter& counter, Work work) {
  if (!counter.budget().stopped) return work(counter);
  Budget grace(kGraceAfterStop, never_stopped);
  NodeCounter grace_counter(grace);
  work(grace_counter);
}

std::vector<play::Guess> guesses(const Variant& variant, const disc::Position& position,
                                 std::span<const int> actions, bool each_move,
                                 NodeCounter& counter) {
  counter.allow(1);
  if (counter.budget().limit.unlimited()) counter.cap(kMostNodesWithoutLimit);
  return play::look_ahead(variant, position, actions, each_move, counter);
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

}  // namespace

DiscSolver::DiscSolver(const Variant& variant, std::size_t memory_bytes)
    : variant_(variant),
      rules_(variant),
      actions_(variant),
      search_(variant.is_drop_game()
                  ? std::unique_ptr<ExactSearch>(make_drop_search(variant, memory_bytes))
                  : make_general_search(variant, memory_bytes)) {}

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
  const disc::Move move =
      disc::move_for(rules_.geometry, position.state, actions_.choice_at(played));
  std::vector<Evaluation> found{prove_move(position, move, request, counter, role)};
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
  if (request.advice) counter.allow(kProofShare);
  Proof proof = search_->prove(position, request, request.advice, counter, role);
  proof.found.set_estimate(0.5);
  if (request.advice && !proof.found.exact && role != ThreadRole::kHelper) {
    with_last_effort(counter, [&](NodeCounter& rest) { advise(position, request, proof, rest); });
  }
  return proof.found;
}

// A move that is proven to draw or win beats any guess.
void DiscSolver::advise(const disc::Position& position, const Request& request, Proof& proof,
                        NodeCounter& counter) {
  Evaluation& found = proof.found;
  if (found.lower != Result::kLoss || found.distance) {
    counter.allow(found.result_proven() ? 1 : kSecuringShare);
    found.action = search_->securing_action(position, proof.floor, request, counter);
  }
  if (found.action && found.result_proven()) return;
  const play::Guess guess =
      guesses(variant_, position, unrefuted_actions(position, request, counter), false, counter)
          .front();
  found.action = found.action.value_or(guess.action);
  found.set_estimate(guess.points);
}

// The legal actions that are not proven to lose, or all of them if each is.
std::vector<int> DiscSolver::unrefuted_actions(const disc::Position& position,
                                               const Request& request, NodeCounter& counter) {
  const int opponent = 1 - position.state.mover;
  std::vector<int> all;
  std::vector<int> unrefuted;
  rules_.moves(position.state).for_each([&](disc::Move move) {
    const disc::Position next = position.followed_by(rules_.after(position.state, move));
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
  const disc::Position next = position.followed_by(rules_.after(position.state, move));
  const std::uint64_t nodes_before = counter.nodes();
  auto after = final_result(next);
  if (!after) after = search_->prove(next, request, false, counter, role).found;
  Evaluation found = one_move_earlier(*after, next.state.mover != position.state.mover);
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
  const auto unproven = [&] { return std::ranges::count(found, false, &Evaluation::exact); };

  // Each round shares its half of the limit among the moves still open, so that one hard move
  // neither starves the others nor goes without what they leave.
  const double half = (request.advice ? kProofShare : 1) / 2;
  for (const double start : {0.0, half}) {
    const auto open = static_cast<double>(unproven());
    int tried = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (found[i].exact) continue;
      counter.allow(start + (half * ++tried / open));
      found[i] = combined(found[i], prove_move(position, moves[i], request, counter, role));
    }
  }
  if (request.advice && role != ThreadRole::kHelper &&
      !std::ranges::all_of(found, &Evaluation::result_proven)) {
    with_last_effort(counter, [&](NodeCounter& rest) { estimate_moves(position, found, rest); });
  }
  return found;
}

void DiscSolver::estimate_moves(const disc::Position& position, std::vector<Evaluation>& moves,
                                NodeCounter& counter) const {
  std::vector<int> actions;
  actions.reserve(moves.size());
  for (const Evaluation& move : moves) actions.push_back(*move.action);
  for (const play::Guess& guess : guesses(variant_, position, actions, true, counter)) {
    std::ranges::find(moves, std::optional(guess.action), &Evaluation::action)
        ->set_estimate(guess.points);
  }
}

}  // namespace fourfall
