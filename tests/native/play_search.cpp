// The search for play against plain values, with a network of noise to mislead it.
#include "checks.hpp"
#include "games/disc/position_text.hpp"
#include "plain.hpp"
#include "search/play/root.hpp"

namespace fourfall::checks {
namespace {

using Rules = disc::AnyRules;

// However selective it is, a result that it calls certain is true, and it finds the quick ones.
// That holds too when a prover answers its questions.
class PlayCheck {
 public:
  PlayCheck(const std::string& name, const std::string& position)
      : variant_(Variant::parse(name)),
        tree_(variant_),
        values_(plain_values(tree_.rules, disc::read_position(variant_, position))),
        network_(random_value_network(variant_.shape)) {}

  bool holds(bool with_prover) {
    constexpr int kQuick = 3;
    play::HeuristicTable table(1 << 20);
    Random random(14, 0);
    int certain = 0;
    for (const auto& [state, value] : values_) {
      if (random.next() % values_.size() >= 40) continue;
      const double points = points_of(state, table, with_prover);
      if (points > 0 && points < 1) {
        if (value != 0 && std::abs(value) <= kQuick) return false;
      } else if (result_of_sign(value) != (points > 0 ? Result::kWin : Result::kLoss)) {
        return false;
      } else {
        ++certain;
      }
    }
    return certain > 10 && (questions_ > 0) == with_prover;
  }

 private:
  // Exactly 0 or 1 if the search is certain.
  double points_of(const disc::AnyState& state, play::HeuristicTable& table, bool with_prover) {
    Budget budget({.nodes = 2000}, never_stopped);
    NodeCounter counter(budget);
    play::AlphaBeta<Rules>::Prover prover;
    if (with_prover) {
      prover = [&](const disc::AnyState& asked, int /*depth*/) {
        ++questions_;
        return result_of_sign(values_.at(asked));
      };
    }
    play::AlphaBeta<Rules> search(tree_, network_.get(), table, counter, prover);
    std::vector<int> actions;
    tree_.rules.moves(state).for_each([&](disc::Move move) {
      actions.push_back(disc::Actions(variant_).index_of(tree_.rules, move));
    });
    play::Root<Rules> root(variant_, tree_, search, state, actions, /*each_move=*/false);
    root.deepen(/*helper=*/false);
    const play::Guess best = root.guesses().front();
    const bool certain = best.margin == 0;
    return certain ? std::round(best.points) : 0.5;
  }

  Variant variant_;
  general::GameTree<Rules> tree_;
  std::map<disc::AnyState, int> values_;
  std::shared_ptr<const network::ValueNetwork> network_;
  int questions_ = 0;
};

}  // namespace

int check_play_search() {
  int failures = 0;
  for (const auto& [name, position] :
       {std::pair("classic:size=4x3,connect=3", "..../..../.... x"),
        std::pair("popout:size=3x3,connect=3", ".../.../... x"),
        std::pair("misere:size=4x3,connect=3", "..../..../.... x"),
        std::pair("powerup:size=3x3,connect=3", ".../.../xo. x powers=wd,b"),
        std::pair("pop10:size=3x3,connect=3,target=2", "xox/oxo/xox o")}) {
    PlayCheck check(name, position);
    failures += report(std::string("play in ") + name, check.holds(false) && check.holds(true));
  }
  return failures;
}

}  // namespace fourfall::checks
