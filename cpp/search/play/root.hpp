// The root of the search for play: iterative deepening over a position's legal moves.
#pragma once

#include <span>

#include "games/disc/actions.hpp"
#include "search/play/alpha_beta.hpp"
#include "search/play/search.hpp"

namespace fourfall::play {

template <disc::GameRules R>
class Root {
 public:
  using State = typename R::State;

  // `actions` are legal in the state. Unless `each_move`, only the best one's value is found.
  Root(const Variant& variant, const general::GameTree<R>& tree, AlphaBeta<R>& search,
       const State& state, std::span<const int> actions, bool each_move)
      : search_(search), state_(state), each_move_(each_move) {
    const disc::Actions numbering(variant);
    std::vector<int> ranked(actions.begin(), actions.end());
    numbering.sort_by_rank(ranked);
    for (const int action : ranked) {
      const State next =
          tree.play(state, disc::move_for(tree.rules.geometry, state, numbering.choice_at(action)));
      // Mirror images are searched once, which also gives them equal values.
      const auto twin = std::ranges::find_if(options_, [&](const Option& option) {
        return option.next.status == next.status && tree.key_of(option.next) == tree.key_of(next);
      });
      (twin != options_.end() ? *twin : options_.emplace_back(Option{next}))
          .actions.push_back(action);
    }
  }

  // Looks ever deeper, until the counter runs out or nothing is left to find. The first step is
  // searched whatever the counter says.
  //
  // A `helper` works only through the table that it shares. It takes the options in another order,
  // so that it does not do the leader's work again.
  void deepen(bool helper) {
    for (int depth = 0; depth <= kMaxSteps * kStep && !all_decided(); depth += kStep) {
      search_.restart(/*counted=*/depth > 0);
      if (!search_options(depth)) return;
      if (helper && depth == 0) std::reverse(options_.begin() + 1, options_.end());
    }
  }

  // Best first.
  [[nodiscard]] std::vector<Guess> guesses() const {
    std::vector<Guess> found;
    for (const Option& option : options_) {
      for (const int action : option.actions)
        found.push_back(guess_from(action, each_move_ ? option.values : best_values_));
    }
    return found;
  }

 private:
  struct Option {
    State next;
    std::vector<int> actions{};
    int value = 0;
    std::vector<int> values{};  // at each depth so far
  };

  [[nodiscard]] bool all_decided() const {
    return each_move_ ? std::ranges::all_of(options_, is_decided, &Option::value)
                      : is_decided(options_.front().value);
  }

  // One depth, with the best option first afterwards. If the counter runs out, an option that has
  // already beaten the old favourite still takes its place.
  bool search_options(int depth) {
    int best = -kWin;
    for (auto option = options_.begin(); option != options_.end(); ++option) {
      const int value = each_move_ || best == -kWin
                            ? search_.value_after(state_, option->next, depth, -kWin, kWin)
                            : search_.challenge(state_, option->next, depth, best);
      if (search_.aborted()) {
        // The options that have just been found to lose go last.
        if (!each_move_ && best <= -kLeastWin) std::ranges::rotate(options_, option);
        return false;
      }
      option->value = value;
      if (value > best) std::rotate(options_.begin(), option, option + 1);
      best = std::max(best, value);
    }
    best_values_.push_back(best);
    for (Option& option : options_) option.values.push_back(option.value);
    return true;
  }

  // What a longer search may still find, beyond the wander. It falls with each doubling of the
  // nodes.
  [[nodiscard]] int unseen() const {
    constexpr int kPerDoubling = network::kOne / 36;
    return kPerDoubling * std::max(31 - static_cast<int>(std::bit_width(search_.nodes())), 4);
  }

  // The values of successive depths wander round the truth. Their mean is nearer to it than the
  // last, and how far they wander tells how much a longer search could change.
  [[nodiscard]] Guess guess_from(int action, std::span<const int> values) const {
    constexpr std::size_t kRecent = 2;
    constexpr double kLeastMargin = 0.001;
    if (is_decided(values.back())) return {action, points_of(values.back()), 0};
    const auto [least, most] = std::ranges::minmax(values.last(std::min(values.size(), kRecent)));
    const auto points = [&](int value) {
      return points_of(search_.with_best_play(std::clamp(value, -kGreatestGuess, kGreatestGuess)));
    };
    const int mean = (std::max(least, -kGreatestGuess) + std::min(most, kGreatestGuess)) / 2;
    const double spread = points(most + unseen()) - points(least - unseen());
    return {action, points(mean), std::max(spread / 2, kLeastMargin)};
  }

  AlphaBeta<R>& search_;
  State state_;
  bool each_move_;
  std::vector<Option> options_;
  std::vector<int> best_values_;  // at each depth so far
};

}  // namespace fourfall::play
