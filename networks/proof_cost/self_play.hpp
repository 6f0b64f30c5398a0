// Makes examples by self-play. A position's costs are worked out from the network's guesses at its
// children's, which is fitted value iteration: the truth spreads backwards from the ends of games.
#pragma once

#include "learner.hpp"
#include "search/general/game_tree.hpp"
#include "search/network/evaluator.hpp"

namespace fourfall::network {

template <disc::GameRules R>
class SelfPlay {
 public:
  using State = typename R::State;
  using Bits = typename R::Bits;

  SelfPlay(const Variant& variant, const Network& network, Random& random)
      : tree_(variant),
        start_(tree_.narrowed(disc::start_state(variant))),
        evaluator_(network),
        random_(random) {}

  // Calls `keep(example)` for each position of one game.
  template <class Keeper>
  void play_game(Keeper keep) {
    constexpr int kMostSteps = R::kOwnFamily ? 400 : 80;
    // A search meets careless moves as well as good ones, so each game has its own mixture.
    const float noise = std::exp2((uniform() * 4) - 1);
    const float carelessness = uniform() * uniform() * (R::kOwnFamily ? 0.6F : 0.4F);
    State state = start_;
    for (int steps = 0; steps < kMostSteps; ++steps) {
      list_children(state);
      keep(Example<Bits>{inputs_of(tree_.rules, state), costs_from_children()});
      std::erase_if(children_, [](const Child& child) { return child.settled; });
      if (children_.empty()) return;
      state = choose(uniform() < carelessness ? kUtterNoise : noise);
    }
  }

 private:
  static constexpr float kFalse = static_cast<float>(kGreatestCost) / kOne;
  static constexpr float kFree = -20;
  static constexpr float kUtterNoise = 1e6;

  // The claims are about the player who made the step.
  struct Child {
    State state;
    std::array<float, kClaims> costs;
    bool settled;
  };

  float uniform() { return (static_cast<float>(random_.below(1 << 20)) + 0.5F) / (1 << 20); }

  void list_children(const State& state) {
    children_.clear();
    tree_.for_each_step(state, disc::Waste::kLeaveOut, [&](general::Step, const State& next) {
      children_.push_back(child_of(state.mover, next));
      return true;
    });
  }

  FOURFALL_NOINLINE Child child_of(int player, const State& next) {
    const bool over = tree_.rules.moves(next).empty();
    if (over || disc::quick_win(tree_.rules, next) != 0) {
      const auto winner = over ? next.winner() : std::optional<int>(next.mover);
      const auto cost = [](bool holds) { return holds ? kFree : kFalse; };
      const bool won = winner == player;
      const bool lost = winner == 1 - player;
      return {next, {cost(won), cost(!won), cost(lost), cost(!lost)}, true};
    }
    const Costs guess = evaluator_.costs_of(tree_.rules, next);
    Child child{next, {}, false};
    for (int claim = 0; claim < kClaims; ++claim) {
      const int seen = next.mover == player ? claim : after_turn(static_cast<Claim>(claim));
      child.costs[claim] = static_cast<float>(guess[seen]) / kOne;
    }
    return child;
  }

  // What suits the mover needs one child, and what does not needs them all.
  [[nodiscard]] std::array<float, kClaims> costs_from_children() const {
    std::array<float, kClaims> costs{};
    for (int claim = 0; claim < kClaims; ++claim) {
      const bool needs_one = claim == kMoverWins || claim == kOtherDoesNotWin;
      float least = kFalse;
      float size = 1;
      for (const Child& child : children_) {
        least = std::min(least, child.costs[claim]);
        if (!needs_one && child.costs[claim] > kFree) size += std::exp2(child.costs[claim]);
      }
      costs[claim] = std::min(kFalse, std::log2(needs_one ? 1 + std::exp2(least) : size));
    }
    return costs;
  }

  // The child that looks best for the mover once noise is added.
  State choose(float noise) {
    const Child* chosen = &children_.front();
    float best = -1e30F;
    for (const Child& child : children_) {
      const auto& costs = child.costs;
      const float merit = costs[kMoverDoesNotWin] - costs[kMoverWins] + costs[kOtherWins] -
                          costs[kOtherDoesNotWin] + (noise * 4 * uniform());
      if (merit > best) chosen = &child;
      best = std::max(best, merit);
    }
    return chosen->state;
  }

  general::GameTree<R> tree_;
  State start_;
  Evaluator<Bits> evaluator_;
  Random& random_;
  std::vector<Child> children_;
};

}  // namespace fourfall::network
