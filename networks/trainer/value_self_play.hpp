// Makes examples for a value network by self-play, with the search that the engine plays by. A
// position's target is its λ-return: a blend of what that search finds there and later in the game.
// Where the search finds a forced win, that is the target by itself.
#pragma once

#include <ranges>

#include "learner.hpp"
#include "search/play/alpha_beta.hpp"

namespace fourfall::network {

template <disc::GameRules R>
class ValueSelfPlay {
 public:
  using State = typename R::State;

  static constexpr float kFirstRate = 0.005F;
  static constexpr int kBatch = 512;

  // It keeps a state, which is smaller than its inputs and can be mirrored.
  struct Example {
    State state;
    int game;  // of those that the network is for
    float points;
  };

  ValueSelfPlay(const std::vector<Variant>& variants, Random& random)
      : learner(kStoredRows, 0, random), random_(random) {
    for (const Variant& variant : variants) {
      const general::GameTree<R> tree(variant);
      games_.push_back({variant.shape, tree, RowFinder(variant.shape, tree.rules.geometry.stride)});
    }
  }

  // Calls `keep(example)` for at least `count` positions of one game, with the network as it is.
  template <class Keeper>
  void play(int count, Keeper keep) {
    const int number = random_.below(static_cast<int>(games_.size()));
    const Game& game = games_[number];
    const ValueNetwork network(game.shape, game.tree.rules.geometry.stride, learner.rounded());
    play::HeuristicTable table(std::size_t{1} << 17);
    Budget budget({}, never_stopped);
    NodeCounter counter(budget);
    play::AlphaBeta<R> search(game.tree, plays_by_count ? nullptr : &network, table, counter);
    for (int made = 0; made < count; made += static_cast<int>(visits_.size())) {
      play_game(game.tree, search);
      float later = visits_.back().points;  // for x
      for (const Visit& visit : visits_ | std::views::reverse) {
        later = visit.points + (visit.trusts_later ? kLambda * (later - visit.points) : 0);
        keep(Example{visit.state, number, visit.state.mover == 0 ? later : 1 - later});
      }
    }
  }

  // The loss is the cross-entropy, whose slope is the error in points.
  float study(const Example& example) {
    constexpr float kDoubt = 0.002F;  // or else the log-odds of a sure win would grow for ever
    const Game& game = games_[example.game];
    const R& rules = game.tree.rules;
    const bool mirror = rules.traits.mirror_symmetric && random_.below(2) == 0;
    const auto inputs =
        value_inputs_of(rules, mirror ? disc::mirror_image(rules, example.state) : example.state);
    rows_.clear();
    for_each_input(inputs.planes, [&](int plane, int bit) {
      for (const int row : game.rows.rows_of(inputs.parity, plane, bit)) rows_.push_back(row);
    });
    return learner.study(rows_, [&](const Layer<kOutputs>& outputs) {
      Layer<kOutputs> errors{};
      errors[inputs.output] = (1 / (1 + std::exp(-outputs[inputs.output]))) -
                              std::clamp(example.points, kDoubt, 1 - kDoubt);
      return errors;
    });
  }

  Learner<kValueUnits> learner;

  // Whether the count of lines stands in for the network. Where aimless play hardly ever wins, a
  // new network would otherwise learn only that every game is drawn.
  bool plays_by_count = false;

 private:
  static constexpr float kLambda = 0.9F;
  static constexpr float kMostLapses = 0.3F;  // as a share of a game's moves

  struct Game {
    Shape shape;
    general::GameTree<R> tree;
    RowFinder rows;
  };

  struct Visit {
    State state;
    float points;       // x's, by the search
    bool trusts_later;  // whether the rest of the game says more: the best move was played
  };

  struct Child {
    State state;
    int value;
    bool plain;  // a single move
  };

  void play_game(const general::GameTree<R>& tree, play::AlphaBeta<R>& search) {
    constexpr int kMostSteps = R::kOwnFamily ? 400 : 160;
    constexpr int kOpening = 6;
    // People and searches meet careless moves as well as good ones, so each game has its own share.
    const float lapses = uniform(random_) * uniform(random_) * kMostLapses;
    visits_.clear();
    State state = disc::start_state(tree.rules);
    while (std::ssize(visits_) < kMostSteps) {
      const bool lapse = uniform(random_) < (std::ssize(visits_) < kOpening ? 0.4F : lapses);
      list_children(tree, search, state);
      const State careless = lapse ? careless_choice() : state;
      const Child best = best_child(search, state);
      const auto points =
          static_cast<float>(play::points_of(state.mover == 0 ? best.value : -best.value));
      const State next = lapse ? careless : best.state;
      visits_.push_back({state, points, next == best.state && !play::is_decided(best.value)});
      state = next;
      if (tree.rules.moves(state).empty() || disc::quick_win(tree.rules, state) != 0) return;
      if (!tree.rules.traits.play_always_ends &&
          std::ranges::count(visits_, state, &Visit::state) == 2) {
        visits_.back().points = 0.5F;
        return;
      }
    }
  }

  // Best first, by the network alone.
  void list_children(const general::GameTree<R>& tree, play::AlphaBeta<R>& search,
                     const State& state) {
    children_.clear();
    tree.for_each_step(state, disc::Waste::kLeaveOut, [&](general::Step step, const State& next) {
      children_.push_back(
          {next, search.value_after(state, next, 0, -play::kWin, play::kWin), step.moves == 1});
      return true;
    });
    std::ranges::sort(children_, std::greater{}, &Child::value);
  }

  // The child that looks best once noise is added. Turns of two moves are so many that they would
  // nearly always be chosen, so half the time they are left out.
  State careless_choice() {
    const float noise = kOne * std::exp2(1 + (4 * uniform(random_)));
    const bool plain_only = random_.below(2) == 0;
    const Child* chosen = &children_.front();
    float best = -1e30F;
    for (const Child& child : children_) {
      const float merit = static_cast<float>(child.value) + (noise * uniform(random_));
      if (merit <= best || (plain_only && !child.plain)) continue;
      chosen = &child;
      best = merit;
    }
    return chosen->state;
  }

  // Looks further at the children that the network likes. Where there are many, the time does more
  // good in further games.
  Child best_child(play::AlphaBeta<R>& search, const State& state) {
    constexpr int kHopeless = 2 * kOne;
    constexpr std::size_t kMany = 16;
    if (children_.size() > kMany) return children_.front();
    Child best{children_.front().state, -play::kWin, true};
    for (const Child& child : children_) {
      if (child.value < best.value - kHopeless) break;
      const int value = search.value_after(state, child.state, play::kStep, best.value, play::kWin);
      if (value > best.value) best = {child.state, value, true};
    }
    return best;
  }

  Random& random_;
  std::vector<Game> games_;
  std::vector<Visit> visits_;
  std::vector<Child> children_;
  std::vector<int> rows_;
};

}  // namespace fourfall::network
