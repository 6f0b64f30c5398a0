// The bounds that need no search, each against brute force.
#include "search/general/bounds.hpp"

#include "checks.hpp"
#include "plain.hpp"
#include "search/drop/pairing.hpp"

namespace fourfall::checks {
namespace {

// The promises of the pairing that need a rule beyond its shares of the cells.
struct RuleUses {
  int without_pairing = 0;
  int with_loose_columns = 0;
  int aftereven = 0;
};

// Scores every position of a small grid, and the ends of random games on a larger one.
void score_positions(PlainScores& plain, const std::string& name) {
  const Variant variant = Variant::parse(name);
  const int cells = variant.shape.cell_count();
  if (cells <= 18) {
    plain.score(disc::start_state(variant));
    return;
  }
  Random random(3, 0);
  while (plain.all().size() < 40'000) {
    const auto game = random_game(name, cells - 14, random);
    plain.score(static_cast<const disc::Game&>(*game).state());
  }
}

// What the pairing promises the player who has just moved, and the range that a node starts from.
bool drop_bounds_hold(const std::string& name, RuleUses& uses) {
  const Variant variant = Variant::parse(name);
  const AnyGeometry geometry(variant.shape);
  PlainScores plain(variant);
  score_positions(plain, name);
  std::array<int, 2> promises{};  // of a draw, and of a win
  for (const auto& [state, score] : plain.all()) {
    const auto node = drop::make_node(geometry, state.own, state.occupied());
    if (const auto immediate = drop::immediate_score(geometry, node)) {
      if (*immediate != score) return false;
      continue;
    }
    if (score < node.worst_score() || score > node.best_score()) return false;
    const auto holds = [&](const auto& shares) {
      return !drop::leader_lines(geometry, node.own, node.enemy(), node.enemy_threats, shares);
    };
    const auto paired =
        drop::pairing_shares(geometry, node.occupied, node.enemy_threats, node.free);
    const auto loosened =
        drop::with_loose_columns(geometry, node.occupied, node.enemy_threats, paired);
    const auto sure = drop::pairing_bound(geometry, node);
    if (!sure) continue;
    if (*sure > -score) return false;
    ++promises[*sure > 0 ? 1 : 0];
    if (holds(paired) && has_line(geometry, node.own | paired.leader))
      ++(paired.loose ? uses.without_pairing : uses.aftereven);
    if (holds(loosened) && !holds(paired)) ++uses.with_loose_columns;
  }
  return promises[0] > 0 && promises[1] > 0;
}

// Nobody wins sooner than the static range allows, and a win that it claims is there. In games with
// bounds of their own, some must be met exactly.
bool general_bounds_hold(const std::string& name, bool must_be_tight) {
  constexpr int kDepth = 4;
  Random random(7, 0);
  int tight = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const auto game = random_game(name, trial % 40, random);
    const auto& discs = static_cast<const disc::Game&>(*game);
    for (int player = 0; player < 2; ++player) {
      const Range range = general::static_range(discs.rules(), discs.state(), player);
      const int soonest = general::distance_of(range.upper);
      const auto wins = [&](int moves) {
        return wins_within(discs.rules(), discs.state(), player, moves);
      };
      if (soonest > 0 && wins(std::min(soonest - 1, kDepth))) return false;
      if (range.lower != general::kNever && !wins(general::distance_of(range.lower))) return false;
      tight += !range.exact() && soonest <= kDepth && wins(soonest) ? 1 : 0;
    }
  }
  return tight > 0 || !must_be_tight;
}

}  // namespace

int check_bounds() {
  int failures = 0;
  RuleUses uses;
  for (const std::string name :
       {"classic:size=4x4", "classic:size=5x3,connect=3", "classic:size=3x5,connect=3",
        "five:size=3x4,connect=4,strips=ox", "five:size=3x6,strips=xx", "classic:size=5x5",
        "classic:size=5x7", "classic", "five"})
    failures += report("bounds in " + name, drop_bounds_hold(name, uses));
  failures +=
      report("each rule of the pairing is reached",
             std::min({uses.without_pairing, uses.with_loose_columns, uses.aftereven}) > 100);
  for (const std::string name :
       {"popout:size=4x2,connect=3", "popout:size=4x3,full=choice", "powerup:size=4x3",
        "popout+five+powerup:size=3x3,connect=4", "pop10:size=4x3,connect=3,target=2",
        "pop10+five:size=3x3,connect=3,target=3", "popout+misere:size=3x3,connect=3",
        "pie:size=4x3,connect=3", "popout+flip:size=4x3,connect=3"})
    failures += report("bounds in " + name,
                       general_bounds_hold(name, name.starts_with("pop") &&
                                                     name.find("misere") == std::string::npos));
  return failures;
}

}  // namespace fourfall::checks
