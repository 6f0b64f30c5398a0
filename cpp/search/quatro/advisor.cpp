#include "search/quatro/advisor.hpp"

#include <cmath>

#include "games/errors.hpp"
#include "search/quatro/playout.hpp"

namespace fourfall::sampling {
namespace {

using quatro::Ending;
using quatro::Move;
using quatro::State;
using quatro::Tiles;

constexpr std::size_t kSwapsPerPlacement = 3;  // the swaps that become arms, of up to 21
constexpr double kPriorWeight = 20;            // how many playouts a prior counts as
constexpr double kExploration = 0.3;           // the constant of UCB1
constexpr int kPlayoutsPerChoice = 8;          // run each time that an arm is selected

double points_of_ending(const State& after) { return after.ending == Ending::kLine ? 1 : 0.5; }

int off_centre(Move move) {
  return move.type == Move::Type::kPlace ? distance_from_centre(quatro::kTrays, move.tray) : 0;
}

}  // namespace

double Advisor::Arm::weight() const {
  return static_cast<double>(playouts.load(std::memory_order_relaxed)) + kPriorWeight;
}

double Advisor::Arm::mean() const {
  return ((static_cast<double>(half_points.load(std::memory_order_relaxed)) / 2) +
          (turn.prior * kPriorWeight)) /
         weight();
}

// The value by which the final choice is made: about one standard error below the mean, so that a
// lucky few playouts do not decide.
double Advisor::Arm::lower_confidence_bound() const {
  return ends_game() ? turn.prior : mean() - (0.5 / std::sqrt(weight()));
}

Advisor::Advisor(const quatro::Game& game, const Request& request)
    : owned_view_(game.view(game.player())),
      view_(static_cast<const quatro::Game&>(*owned_view_)),
      rules_(view_.rules()),
      request_(request),
      knowledge_(view_) {
  for (const Move move : rules_.moves(view_.state())) {
    for (const Turn& turn : best_turns(move)) arms_.emplace_back(turn);
  }
}

// The turn that is `move` alone, or the most promising of those that go on with a swap.
std::vector<Advisor::Turn> Advisor::best_turns(Move move) const {
  const State moved = rules_.after(view_.state(), move);
  if (moved.step != quatro::Step::kSwap) return {{moved, move, {}, prior_of(moved)}};
  std::vector<Turn> turns;
  for (const Move swap : quatro::kSwaps) {
    const State after = rules_.after(moved, swap);
    // Swapping two empty trays is the same turn whichever they are.
    const auto same_grid = [&](const Turn& other) {
      return other.after.grid.heights == after.grid.heights &&
             other.after.grid.tiles == after.grid.tiles;
    };
    if (std::ranges::none_of(turns, same_grid))
      turns.push_back({after, move, swap, prior_of(after)});
  }
  std::vector<Turn> best;
  // Whether the game ends in a draw can depend on the swap, so keep the best that does not as well.
  while (!turns.empty() &&
         (best.size() < kSwapsPerPlacement || best.back().after.ending != Ending::kNone)) {
    const auto next = std::ranges::max_element(turns, {}, &Turn::prior);
    best.push_back(*next);
    turns.erase(next);
  }
  return best;
}

// A first guess at a turn's points: an even share, less the risk that the next player holds a
// winning tile, and more if this player holds one.
double Advisor::prior_of(const State& after) const {
  constexpr double kThreatGain = 1.15;
  if (after.ending != Ending::kNone) return points_of_ending(after);
  const Tiles winners = quatro::WinFinder::winning_tiles(rules_.tiles, after.grid);
  const auto next_hand = knowledge_.possibilities(rules_.next_player(view_.state()));
  double safety = 1;
  for (const Tiles could_be : next_hand)
    safety *= 1 - (count_bits(could_be & winners) / std::max(1.0, 1.0 * count_bits(could_be)));
  if (after.step == quatro::Step::kMinus)
    safety = std::pow(safety, 1.0 / static_cast<double>(next_hand.size()));
  const bool threatens = (after.hands[view_.state().player] & winners) != 0;
  return safety * (threatens ? kThreatGain : 1) / rules_.players;
}

void Advisor::sample(NodeCounter& counter) {
  const auto wins = [](const Arm& arm) { return arm.turn.after.ending == Ending::kLine; };
  if (!request_.advice || (!request_.each_move && std::ranges::any_of(arms_, wins))) return;
  counter.poll_every(kPlayoutsPerChoice);
  while (Arm* const arm = select_arm()) {
    for (int count = 0; count < kPlayoutsPerChoice; ++count) {
      if (!counter.step()) return;
      play_out(*arm);
    }
  }
}

// The arm to sample next, by its upper confidence bound (UCB1). None if every arm ends the game.
Advisor::Arm* Advisor::select_arm() {
  double total = 0;
  for (const Arm& arm : arms_) total += arm.weight();
  // Where every move's estimate is wanted, the worse ones need more of the playouts.
  const double reach = kExploration * (request_.each_move ? 3 : 1) * std::sqrt(std::log(total));
  Arm* best = nullptr;
  double best_bound = 0;
  for (Arm& arm : arms_) {
    const double bound = arm.mean() + (reach / std::sqrt(arm.weight()));
    if (!arm.ends_game() && (best == nullptr || bound > best_bound)) {
      best = &arm;
      best_bound = bound;
    }
  }
  return best;
}

// Adds one playout to the arm. The nth playout of every arm has the same deal (common random
// numbers), so that luck weighs less on their differences.
void Advisor::play_out(Arm& arm) const {
  Random random(request_.seed, arm.playouts.fetch_add(1, std::memory_order_relaxed));
  State state = arm.turn.after;
  knowledge_.deal(state, random);
  assert(rules_.is_valid(state) && state.hidden_count() == 0);
  const int winner = CarefulPlayout(rules_, state, random).run();
  const int half_points = winner == view_.state().player ? 2 : 0;
  arm.half_points.fetch_add(winner == kNoWinner ? 1 : half_points, std::memory_order_relaxed);
}

// A move's evaluation, from the best of its arms, and how much the move is to be preferred.
std::pair<Evaluation, double> Advisor::evaluate(Move move) const {
  Evaluation found{.upper = Result::kLoss, .action = rules_.actions.index_of(move)};
  double best = -1;
  double guess = 0;
  for (const Arm& arm : arms_) {
    if (arm.turn.move != move) continue;
    const Result ending = arm.turn.after.ending == Ending::kLine ? Result::kWin : Result::kDraw;
    found.lower = std::max(found.lower, arm.ends_game() ? ending : Result::kLoss);
    found.upper = std::max(found.upper, arm.ends_game() ? ending : Result::kWin);
    found.nodes += arm.playouts;
    if (arm.lower_confidence_bound() <= best) continue;
    best = arm.lower_confidence_bound();
    guess = arm.mean();
    if (arm.turn.swap) found.follow_up = rules_.actions.index_of(*arm.turn.swap);
  }
  found.exact = found.result_proven();
  if (found.lower == Result::kWin) {
    best += found.follow_up ? 0 : 1;  // the quicker win
    if (!request_.weak) found.distance = found.follow_up ? 2 : 1;
  }
  found.set_estimate(guess);
  return {found, best};
}

std::vector<Evaluation> Advisor::evaluations() const {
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
  position.set_estimate(position.estimate);
  return {position};
}

}  // namespace fourfall::sampling
