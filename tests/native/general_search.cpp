// The general search against plain values, in games that lack one trait or all of them.
#include "checks.hpp"
#include "games/disc/position_text.hpp"
#include "plain.hpp"
#include "search/general/defence.hpp"
#include "search/general/reachable_set.hpp"

namespace fourfall::checks {
namespace {

bool agrees_with_plain_values(const std::string& name) {
  const Variant variant = Variant::parse(name);
  const auto values = plain_values(disc::AnyRules(variant), disc::start_state(variant));
  std::vector<std::pair<disc::AnyState, int>> sample;
  Random random(9, 0);
  std::ranges::copy_if(values, std::back_inserter(sample),
                       [&](const auto& /*each*/) { return random.next() % values.size() < 300; });
  std::atomic<int> right{0};
  const auto position = [&](std::size_t index) { return Position{{sample[index].first}}; };
  const auto compare = [&](std::size_t index, const std::vector<Evaluation>& found) {
    const Evaluation& ours = found.front();
    const int value = static_cast<int>(ours.lower) * ours.distance.value_or(0);
    right += ours.exact && value == sample[index].second ? 1 : 0;
  };
  Solver(2, 16 << 20).evaluate({variant, sample.size(), position}, {}, {compare});
  return sample.size() > 100 && right == std::ssize(sample);
}

using Tree = general::GameTree<disc::AnyRules>;
using Values = std::map<disc::AnyState, int>;

// The best plain value among the steps that are not pruned.
int best_step(const Tree& tree, const Values& values, const disc::AnyState& state,
              disc::Waste waste) {
  const auto merit = [](int value) { return value == 0 ? 0 : (value > 0 ? 1000 : -1000) - value; };
  int best = -1;
  tree.for_each_step(state, waste, [&](general::Step step, const disc::AnyState& child) {
    const int after = tree.rules.moves(child).empty() ? 0 : values.at(child);
    const auto winner =
        after == 0 ? child.winner() : std::optional(after > 0 ? +child.mover : 1 - child.mover);
    const int value =
        winner ? (std::abs(after) + step.moves) * (winner == state.mover ? 1 : -1) : 0;
    if (merit(value) > merit(best)) best = value;
    return true;
  });
  return best;
}

// Dominance keeps every result and every distance, but that a loser needs the wasteful turns to
// last longest. That must happen too, or the check would say little.
bool dominance_holds(const Tree& tree, const Values& values) {
  int shortened = 0;
  for (const auto& [state, value] : values) {
    if (const int moves = disc::quick_win(tree.rules, state)) {
      if (moves != value) return false;
      continue;
    }
    const int without_waste = best_step(tree, values, state, disc::Waste::kLeaveOut);
    if (best_step(tree, values, state, disc::Waste::kKeep) != value) return false;
    if (value < 0 ? without_waste >= 0 : without_waste != value) return false;
    shortened += without_waste != value ? 1 : 0;
  }
  return shortened > 0;
}

// Every verdict is true, with tables that overflow, and nearly every win is found.
bool proof_numbers_hold(const Tree& tree, const Values& values) {
  SharedTable<general::BucketFor<disc::AnyRules>> proofs(64 << 10);
  general::ProofNumberTable numbers(16 << 10);
  Random random(10, 0);
  int wins = 0;
  int found = 0;
  for (const auto& [state, value] : values) {
    if (random.next() % values.size() >= 500 || disc::quick_win(tree.rules, state) != 0) continue;
    for (int attacker = 0; attacker < 2; ++attacker) {
      Budget budget({.nodes = 2000}, never_stopped);
      NodeCounter counter(budget);
      const auto verdict = general::ProofNumberSearch(tree, proofs, numbers, nullptr, counter, {})
                               .settle(state, attacker)
                               .value_or(general::Verdict{});
      const auto true_value = [&, value = value, mover = state.mover](int player) {
        return value != 0 && (value > 0) == (player == mover) ? general::value_at(std::abs(value))
                                                              : general::kNever;
      };
      if (verdict.wins[0] > true_value(0) || verdict.wins[1] > true_value(1)) return false;
      if (true_value(attacker) == general::kNever) continue;
      if (verdict.attacker_never_wins) return false;
      ++wins;
      found += verdict.wins[attacker] > general::kNever ? 1 : 0;
    }
  }
  return wins > 50 && found > wins * 9 / 10;
}

// Every defence is true, and most draws get one. The search is also told, falsely, that a share of
// all positions is safe by repetition, which is the worst that another path could leave behind.
bool defences_hold(const std::string& name, const std::string& position) {
  const Variant variant = Variant::parse(name);
  const Tree tree(variant);
  const Values values = plain_values(tree.rules, disc::read_position(variant, position));
  const auto net = random_cost_network(variant.shape);
  Random random(13, 0);
  int closed = 0;
  int exposed = 0;
  for (const auto& [state, value] : values) {
    if (random.next() % values.size() >= 120 || disc::quick_win(tree.rules, state) != 0) continue;
    const int attacker = random.below(2);
    SharedTable<general::BucketFor<disc::AnyRules>> proofs(1 << 20);
    general::ProofNumberTable numbers(1 << 18);
    for (const auto& each : values) {
      if (random.below(4) == 0)
        numbers.store(tree.address_of(tree.key_of(each.first), attacker).hash(), {0x1p80F, 0}, 1);
    }
    Budget budget({.nodes = 100'000}, never_stopped);
    NodeCounter counter(budget);
    general::ProofNumberSearch search(tree, proofs, numbers, nullptr, counter,
                                      {.network = random.below(2) == 0 ? net.get() : nullptr});
    const auto first = search.settle(state, attacker);
    if (!first || first->attacker_never_wins || first->wins[attacker] > general::kNever) continue;
    const auto verdict =
        general::Defence(tree, search, attacker, 1 << 22).prove(state).value_or(general::Verdict{});
    const bool wins = value != 0 && (value > 0) == (attacker == state.mover);
    if (wins ? verdict.attacker_never_wins : verdict.wins[attacker] > general::kNever) return false;
    closed += verdict.attacker_never_wins ? 1 : 0;
    exposed += verdict.wins[attacker] > general::kNever ? 1 : 0;
  }
  return closed > 10 && exposed > 2;
}

// A reachable set that one position gives up must not be left for the next to finish.
bool unfinished_work_is_dropped() {
  const Variant variant = Variant::parse("popout:size=4x3");
  const Tree tree(variant);
  general::SharedReachableSet<disc::AnyRules> shared{1 << 20};
  Budget budget({}, never_stopped);
  NodeCounter counter(budget);
  general::ReachableSetAttempt attempt(tree, shared, disc::start_state(variant));
  const bool paused = !attempt.advance(10, counter) && shared.analysis != nullptr;
  attempt.advance(0, counter);
  return paused && shared.analysis == nullptr;
}

int check_powers(const std::string& name, const std::string& position) {
  const Variant variant = Variant::parse(name);
  const Tree tree(variant);
  const Values values = plain_values(tree.rules, disc::read_position(variant, position));
  return report("dominance in " + name, dominance_holds(tree, values)) +
         report("proof numbers in " + name, proof_numbers_hold(tree, values));
}

}  // namespace

int check_general_search() {
  int failures = report("unfinished reachable set", unfinished_work_is_dropped());
  // The first three have the rule of extra_part.hpp.
  for (const std::string name : {"flip:size=4x3,connect=3", "popout+flip:size=3x3,connect=3",
                                 "misere+flip:size=3x3,connect=3", "pie:size=4x3,connect=3",
                                 "five+powerup:size=2x2,connect=4,strips=xx"})
    failures += report("values of " + name, agrees_with_plain_values(name));
  for (const auto& [name, position] :
       {std::pair("popout+five:size=3x3,connect=4,strips=xo", ".../.../... x"),
        std::pair("pop10:size=3x3,connect=3,target=2", "xox/oxo/xox o")})
    failures += report(std::string("defences in ") + name, defences_hold(name, position));
  return failures + check_powers("powerup:size=3x3,connect=3", ".../.../xo. x powers=wd,wb") +
         check_powers("popout+powerup:size=3x3,connect=3", ".../.../xo. x powers=wd,b") +
         check_powers("popout+five+powerup:size=3x2,connect=4,strips=xo", ".../... x powers=wd,b");
}

}  // namespace fourfall::checks
