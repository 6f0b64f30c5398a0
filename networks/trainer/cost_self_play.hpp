// Makes examples for a proof cost network by self-play. A position's costs are worked out from the
// network's guesses at its children's, which is fitted value iteration: the truth spreads backwards
// from the ends of games.
#pragma once

#include "learner.hpp"
#include "search/drop/pairing.hpp"
#include "search/general/game_tree.hpp"
#include "search/network/cost_network.hpp"

namespace fourfall::network {

template <disc::GameRules R>
class CostSelfPlay {
 public:
  using State = typename R::State;
  using Bits = typename R::Bits;

  static constexpr float kFirstRate = 0.002F;
  static constexpr int kBatch = 256;

  // A position, and the cost of each claim as a binary logarithm.
  struct Example {
    Inputs<Bits> inputs;
    std::array<float, kClaims> costs;
  };

  // The network is for the first of the variants.
  CostSelfPlay(const std::vector<Variant>& variants, Random& random)
      : learner(CostNetwork::input_count(variants.front().shape), 2, random),
        shape_(variants.front().shape),
        is_drop_game_(variants.front().is_drop_game()),
        tree_(variants.front()),
        random_(random) {}

  // Calls `keep(example)` for at least `count` positions, with the network as it is.
  template <class Keeper>
  void play(int count, Keeper keep) {
    constexpr int kMostSteps = R::kOwnFamily ? 400 : 80;
    const CostNetwork network(shape_, learner.rounded());
    CostEvaluator<Bits> evaluator(network);
    for (int made = 0; made < count;) {
      // A search meets careless moves as well as good ones, so each game has its own mixture.
      const float noise = std::exp2((uniform(random_) * 4) - 1);
      const float carelessness =
          uniform(random_) * uniform(random_) * (R::kOwnFamily ? 0.6F : 0.4F);
      State state = disc::start_state(tree_.rules);
      for (int steps = 0; steps < kMostSteps; ++steps) {
        list_children(evaluator, state);
        keep(Example{inputs_of(tree_.rules, state), costs_from_children()});
        ++made;
        std::erase_if(children_, [](const Child& child) { return child.settled; });
        if (children_.empty()) break;
        state = choose(uniform(random_) < carelessness ? kUtterNoise : noise);
      }
    }
  }

  // The loss is the squared error.
  float study(const Example& example) {
    rows_.clear();
    for_each_input(example.inputs, [&](int plane, int bit) {
      rows_.push_back((plane * plane_size(shape_)) + bit);
    });
    return learner.study(rows_, [&](Layer<kClaims> errors) {
      for (int claim = 0; claim < kClaims; ++claim) {
        errors[claim] -= example.costs[claim] / kCostPerOutput;
        // The search cuts costs off at the greatest, so more than that is no error.
        if (example.costs[claim] >= kFalse) errors[claim] = std::min(errors[claim], 0.F);
      }
      return errors;
    });
  }

  Learner<kCostUnits> learner;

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

  void list_children(CostEvaluator<Bits>& evaluator, const State& state) {
    children_.clear();
    tree_.for_each_step(state, disc::Waste::kLeaveOut, [&](general::Step, const State& next) {
      children_.push_back(child_of(evaluator, state.mover, next));
      return true;
    });
  }

  FOURFALL_NOINLINE Child child_of(CostEvaluator<Bits>& evaluator, int player, const State& next) {
    const bool over = tree_.rules.moves(next).empty();
    if (over || disc::quick_win(tree_.rules, next) != 0) {
      const auto winner = over ? next.winner() : std::optional<int>(next.mover);
      const auto cost = [](bool holds) { return holds ? kFree : kFalse; };
      const bool won = winner == player;
      const bool lost = winner == 1 - player;
      return {next, {cost(won), cost(!won), cost(lost), cost(!lost)}, true};
    }
    const Costs guess = evaluator.costs_of(tree_.rules, next);
    Child child{next, {}, false};
    for (int claim = 0; claim < kClaims; ++claim) {
      const int seen = next.mover == player ? claim : after_turn(static_cast<Claim>(claim));
      child.costs[claim] = static_cast<float>(guess[seen]) / kOne;
    }
    if (is_drop_game_) apply_pairing(child);
    return child;
  }

  // The drop search has what the pairing proves for nothing.
  void apply_pairing(Child& child) const {
    const auto& geometry = tree_.rules.geometry;
    const auto sure = drop::pairing_bound(
        geometry, drop::make_node(geometry, child.state.own, child.state.occupied()));
    if (!sure) return;
    child.costs[kOtherWins] = kFalse;
    child.costs[kOtherDoesNotWin] = kFree;
    if (*sure == 0) return;
    child.costs[kMoverWins] = kFree;
    child.costs[kMoverDoesNotWin] = kFalse;
    child.settled = true;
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
                          costs[kOtherDoesNotWin] + (noise * 4 * uniform(random_));
      if (merit > best) chosen = &child;
      best = std::max(best, merit);
    }
    return chosen->state;
  }

  Shape shape_;
  bool is_drop_game_;
  general::GameTree<R> tree_;
  Random& random_;
  std::vector<Child> children_;
  std::vector<int> rows_;
};

}  // namespace fourfall::network
