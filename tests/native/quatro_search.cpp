// The parts of Quatro's search, each against a plain way to get the same answer.
#include <cmath>

#include "checks.hpp"
#include "search/quatro/bandit.hpp"
#include "search/quatro/playout.hpp"
#include "search/quatro/weights.hpp"

namespace fourfall::checks {
namespace {

using quatro::Tiles;
using sampling::kValueNetwork;
using sampling::Playout;

// The positions of a few games that the network plays against itself.
std::vector<Playout> self_play(const quatro::Rules& rules, Random& random) {
  std::vector<Playout> positions;
  while (positions.size() < 60) {
    Playout playout(rules, kValueNetwork, rules.start(), {}, random);
    for (; !playout.is_over(); playout.discard_if_stuck()) {
      positions.push_back(playout);
      playout.play(playout.judge().best_turn());
    }
  }
  return positions;
}

// The states after a placement: one for each swap, if it has those.
std::vector<quatro::State> ends_of_turn(const quatro::Rules& rules, const quatro::State& state,
                                        quatro::Move move) {
  const quatro::State moved = rules.after(state, move);
  if (moved.step != quatro::Step::kSwap) return {moved};
  std::vector<quatro::State> ends;
  ends.reserve(quatro::kSwapCount);
  for (const quatro::Move swap : quatro::kSwaps) ends.push_back(rules.after(moved, swap));
  return ends;
}

bool quatro_network_agrees(const quatro::Rules& rules, const Playout& playout) {
  using sampling::ValueNetwork;
  const quatro::State& state = playout.state();
  const sampling::Features features =
      playout.judge().features(state.grid, quatro::WinFinder::winners(rules.tiles, state.grid),
                               state.hands[state.player], 0, false);
  double plain = 1.0 / rules.players;
  for (int unit = 0; unit < ValueNetwork::kUnits; ++unit) {
    double sum = 0;
    for (const int input : features) sum += kValueNetwork.by_input.at(input)[unit];
    plain += std::max(sum, 0.0) / ValueNetwork::kOne *
             kValueNetwork.outputs[rules.players - 2][unit] / ValueNetwork::kOutputOne;
  }
  return std::abs(std::clamp(plain, 0.0, 1.0) - kValueNetwork.value(features, rules.players)) <
         1e-9;
}

// Puts each tile in the mover's hand, and counts the trays in which it wins.
bool winners_agree(const quatro::Rules& rules, quatro::State state) {
  const Tiles outside = state.outside_grid();
  const quatro::Winners found = quatro::WinFinder::winners(rules.tiles, state.grid);
  state.step = quatro::Step::kChoice;
  for (Tiles left = found.anywhere & outside; left != 0; left &= left - 1) {
    const Tiles tile = lowest_bit(left);
    state.hands = {};
    state.hands[state.player] = tile;
    state.bag = outside ^ tile;
    const auto trays = std::ranges::count_if(rules.moves(state), [&](quatro::Move move) {
      return std::ranges::count(ends_of_turn(rules, state, move), quatro::Ending::kLine,
                                &quatro::State::ending) > 0;
    });
    if (trays == 0 || (trays > 1) != ((found.in_two_trays & tile) != 0)) return false;
  }
  return true;
}

// How much the best of all turns, played by the rules, is worth beyond the one that pruning finds.
double lost_by_pruning(const quatro::Rules& rules, const Playout& playout) {
  const quatro::State& state = playout.state();
  const sampling::TurnJudge judge = playout.judge();
  double best = 0;
  for (const quatro::Move move : rules.moves(state)) {
    for (const quatro::State& end : ends_of_turn(rules, state, move)) {
      const auto value = judge.value(end.grid, end.hands[state.player], end.bag & ~state.bag,
                                     end.step == quatro::Step::kMinus);
      best = std::max(best, value.points());
    }
  }
  return best - judge.best_turn().value.points();
}

bool turns_are_judged_well(const std::string& name) {
  const quatro::Rules rules(Variant::parse(name));
  Random random(21, 0);
  const std::vector<Playout> positions = self_play(rules, random);
  double lost = 0;
  for (const Playout& playout : positions) {
    if (!quatro_network_agrees(rules, playout) || !winners_agree(rules, playout.state()))
      return false;
    lost += std::abs(lost_by_pruning(rules, playout));
  }
  return lost / static_cast<double>(positions.size()) < 0.003;
}

// Goes through every hand of three among twelve tiles. The older slots allow fewer of them.
bool hand_odds_agree(Tiles threats) {
  constexpr Tiles kUnseen = 0xFFF;
  constexpr Tiles kAskedFor = 0x813;
  const sampling::Belief belief{{kUnseen, 0x3FF, 0x0FF}, threats};
  double all = 0;
  double none = 0;
  double survivor = 0;
  for (int code = 0; code < 12 * 10 * 8; ++code) {
    const Tiles hand = single_bit<Tiles>(code % 12) | single_bit<Tiles>(code / 12 % 10) |
                       single_bit<Tiles>(code / 120);
    if (count_bits(hand) != 3) continue;
    const double weight = (hand & threats) != 0 ? sampling::kThreatOdds : 1;
    all += weight;
    none += (hand & kAskedFor) == 0 ? weight : 0;
    survivor += weight * count_bits(hand & ~kAskedFor) / 3;
  }
  const sampling::HandOdds odds(belief, 3, kUnseen);
  // A survivor's odds are approximate, and least good with so few tiles.
  return std::abs(odds.none_of(kAskedFor) - (none / all)) < 1e-9 &&
         std::abs(odds.survivor_is_none_of(kAskedFor) - (survivor / all)) < 0.1;
}

// The priors put the arms in the wrong order. Each playout is its arm's mean, give or take 0.2.
bool bandit_overcomes_its_priors() {
  constexpr std::array kMeans{0.40, 0.45, 0.50, 0.55};
  sampling::Bandit bandit;
  for (int arm = 0; arm < 4; ++arm) bandit.add(arm, {1, 0.55 - (0.02 * arm)}, false);
  Random random(22, 0);
  for (int batch = 0; batch < 500; ++batch) {
    const std::size_t arm = bandit.next(false)->arm;
    std::array<double, sampling::Bandit::kBatch> points{};
    for (double& each : points) each = kMeans[arm] + (random.below(2) == 0 ? 0.2 : -0.2);
    bandit.record(arm, points);
  }
  const double error = 0.2 / std::sqrt(static_cast<double>(bandit.playouts(3)));
  return bandit.playouts(3) > 4 * bandit.playouts(0) &&
         std::abs(bandit.estimate(3) - kMeans[3]) < 3 * error &&
         std::abs((bandit.standard_error(3) / error) - 1) < 0.1;
}

// The assertions would catch a search that took the grid to hold no line.
bool advises_beside_an_unjudged_line() {
  const auto game = new_game(std::make_shared<Variant>(Variant::parse("quatro")),
                             "R0/R2/R4/R5/-/-/- 1 hands=B0,G1s/?,?,? pending=drawn:G1s");
  return evaluation_of(*game, {.limit = {.nodes = 200}, .each_move = true}).lower == Result::kWin;
}

}  // namespace

int check_quatro_search() {
  int failures = report("quatro's odds", hand_odds_agree(0) && hand_odds_agree(0x006));
  failures += report("quatro's bandit", bandit_overcomes_its_priors());
  failures += report("quatro with a line", advises_beside_an_unjudged_line());
  for (const std::string name : {"quatro", "quatro:players=4"})
    failures += report("turns of " + name, turns_are_judged_well(name));
  return failures;
}

}  // namespace fourfall::checks
