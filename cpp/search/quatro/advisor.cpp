#include "search/quatro/advisor.hpp"

#include "search/quatro/playout.hpp"
#include "search/quatro/weights.hpp"

namespace fourfall::sampling {
namespace {

using quatro::Ending;
using quatro::Move;
using quatro::State;
using quatro::Step;
using quatro::Tiles;

constexpr int kDealAttempts = 64;      // to find a deal that meets a condition
constexpr double kErrorsInMargin = 2;  // standard errors, for about 95% confidence
// The standard error that no number of playouts removes, since each ends in the network's guess. It
// is measured against playouts four times as long, on the differences between a position's moves.
constexpr double kNetworkError = 0.015;

int off_centre(Move move) {
  return move.type == Move::Type::kPlace ? distance_from_centre(quatro::kTrays, move.tray) : 0;
}

}  // namespace

Advisor::Advisor(std::unique_ptr<const Game> view, const Request& request)
    : owned_view_(std::move(view)),
      view_(static_cast<const quatro::Game&>(*owned_view_)),
      rules_(view_.rules()),
      request_(request),
      knowledge_(view_, Knowledge::Assume::kWinsAreTaken) {
  if (view_.state().ending != Ending::kNone) return;
  form_beliefs();
  const TurnJudge judge(rules_, kValueNetwork, view_.state(), beliefs_);
  for (const Move move : rules_.moves(view_.state())) add_candidates(move);
  for (Candidate& each : candidates_) {
    each.turn.value = first_estimate(each, judge);
    bandit_.add(rules_.actions.index_of(each.turn.move), each.turn.value, each.ends_game());
  }
}

// Sets what the mover believes of the other hands, and what the others will believe of the mover's.
void Advisor::form_beliefs() {
  const auto states = view_.states();
  for (std::size_t ply = 1; ply < states.size(); ++ply) {
    const State& before = states[ply - 1];
    if (states[ply].player != before.player)
      beliefs_[before.player].threats = winners_on(rules_.tiles, states[ply].grid);
  }
  for (int owner = 0; owner < rules_.players; ++owner) {
    if (owner == mover()) continue;
    std::vector<Tiles> slots = knowledge_.possibilities(owner);
    std::ranges::reverse(slots);  // the narrowest came first, and those are the oldest
    for (Tiles shown = view_.state().hands[owner]; shown != 0; shown &= shown - 1)
      slots.push_back(lowest_bit(shown));
    std::ranges::copy(slots, beliefs_[owner].slots.begin());
  }
  if (view_.state().step == Step::kSwap) return;
  beliefs_[mover()].rule_out(winners_on(rules_.tiles, view_.state().grid));
  beliefs_[mover()].replace(Belief::kAny, view_.state().hand_size(mover()));
}

// Adds the turn that is `move` alone, or each different one that goes on with a swap.
void Advisor::add_candidates(Move move) {
  const State moved = rules_.after(view_.state(), move);
  if (moved.step != Step::kSwap) return candidates_.push_back({moved, {move}});
  for_each_distinct_swap(moved.grid, [&](Move swap) {
    candidates_.push_back({rules_.after(moved, swap), {move, swap}});
  });
}

TurnValue Advisor::first_estimate(const Candidate& candidate, const TurnJudge& judge) const {
  const State& after = candidate.after;
  if (candidate.ends_game()) return {1, after.ending == Ending::kLine ? 1 : 0.5};
  if (after.step != Step::kRedraw) {
    return judge.value(after.grid, after.hands[mover()], after.bag & ~view_.state().bag,
                       after.step == Step::kMinus);
  }
  // A discard is worth the mean of the turns that follow its draw.
  constexpr int kDraws = 24;
  double points = 0;
  for (int draw = 0; draw < kDraws; ++draw) {
    Random random(~request_.seed, draw);
    points += Playout(rules_, kValueNetwork, deal(after, random), beliefs_, random).run(mover(), 1);
  }
  return {1, points / kDraws};
}

void Advisor::sample(NodeCounter& counter) {
  const auto wins = [](const Candidate& each) { return each.after.ending == Ending::kLine; };
  if (!request_.advice || candidates_.empty()) return;
  if (!request_.each_move && std::ranges::any_of(candidates_, wins)) return;
  counter.poll_every(Bandit::kBatch);
  std::unique_lock lock(mutex_);
  while (const auto pull = bandit_.next(request_.each_move)) {
    lock.unlock();
    std::array<double, Bandit::kBatch> points{};
    std::size_t done = 0;
    for (; done < points.size() && counter.step(); ++done)
      points[done] = play_out(candidates_[pull->arm], pull->first + done);
    lock.lock();
    bandit_.record(pull->arm, std::span(points).first(done));
    if (done < points.size()) return;
  }
}

// The state with its hidden tiles dealt. By rejection sampling, a hand that holds one of its
// player's threats is `kThreatOdds` times as likely as one that does not.
State Advisor::deal(const State& after, Random& random) const {
  State state;
  for (int attempt = 0; attempt < kDealAttempts; ++attempt) {
    knowledge_.deal(state = after, random);
    bool accepted = true;
    for (int owner = 0; owner < rules_.players; ++owner) {
      const Tiles threats = owner == mover() ? 0 : beliefs_[owner].threats & view_.state().bag;
      if (threats != 0 && (state.hands[owner] & threats) == 0 && random.below(kThreatOdds) != 0)
        accepted = false;
    }
    if (accepted) break;
  }
  assert(rules_.is_valid(state) && state.hidden_count() == 0);
  return state;
}

// The points of one playout. The chance that the next player wins at once is known already, so
// deals in which they do are passed over. Playouts of one `number` share their random numbers, so
// that luck weighs less on the differences between candidates.
double Advisor::play_out(const Candidate& candidate, std::uint64_t number) const {
  Random random(request_.seed, number);
  Beliefs beliefs = beliefs_;
  beliefs[mover()].threats = winners_on(rules_.tiles, candidate.after.grid);
  for (int attempt = 0; attempt < kDealAttempts; ++attempt) {
    Playout playout(rules_, kValueNetwork, deal(candidate.after, random), beliefs, random);
    // After a discard, the mover's present turn is still to be finished.
    if (candidate.after.step == Step::kRedraw) return playout.run(mover(), 2);
    if (!playout.mover_wins()) return playout.run(mover(), 1);
  }
  return candidate.turn.value.if_safe;
}

// A move's evaluation, from the best of its candidates, and how much the move is to be preferred.
std::pair<Evaluation, double> Advisor::evaluate(Move move) const {
  Evaluation found{.upper = Result::kLoss, .action = rules_.actions.index_of(move)};
  std::optional<std::size_t> best;
  // A proven win comes before any estimate, even one of a whole point.
  const auto merit = [&](std::size_t index) {
    return candidates_[index].after.ending == Ending::kLine
               ? 2
               : std::clamp(bandit_.estimate(index), 0.0, 1.0);
  };
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    const Candidate& each = candidates_[index];
    if (each.turn.move != move) continue;
    const Result ending = each.after.ending == Ending::kLine ? Result::kWin : Result::kDraw;
    found.lower = std::max(found.lower, each.ends_game() ? ending : Result::kLoss);
    found.upper = std::max(found.upper, each.ends_game() ? ending : Result::kWin);
    found.nodes += bandit_.playouts(index);
    if (!best || merit(index) > merit(*best)) best = index;
  }
  if (const auto swap = candidates_[*best].turn.swap)
    found.follow_up = rules_.actions.index_of(*swap);
  found.exact = found.result_proven();
  double preference = merit(*best);
  if (found.lower == Result::kWin) {
    preference += found.follow_up ? 0 : 1;  // the quicker win
    if (!request_.weak) found.distance = found.follow_up ? 2 : 1;
  }
  const double error = bandit_.standard_error(*best);
  const double variance = (error * error) + (kNetworkError * kNetworkError);
  found.set_estimate(bandit_.estimate(*best), kErrorsInMargin * std::sqrt(variance));
  return {found, preference};
}

std::vector<Evaluation> Advisor::evaluations() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Evaluation> moves;
  Evaluation position =
      Evaluation::proven(view_.state().ending == Ending::kLine ? Result::kLoss : Result::kDraw, 0);
  std::pair best{-1.0, 0};
  for (const Move move : rules_.moves(view_.state())) {
    const auto [found, preference] = evaluate(move);
    moves.push_back(found);
    if (std::pair(preference, -off_centre(move)) <= best) continue;
    best = {preference, -off_centre(move)};
    position = found;
  }
  if (request_.each_move) return moves;
  for (const Evaluation& found : moves) {
    position.lower = std::max(position.lower, found.lower);
    position.upper = std::max(position.upper, found.upper);
  }
  position.exact = position.result_proven();
  position.set_estimate(position.estimate, position.margin);
  return {position};
}

}  // namespace fourfall::sampling
