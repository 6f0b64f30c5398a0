// One thread's search for play: principal variation search over whole turns, with a network's
// guesses at its horizon. It is selective, and never decides a value.
//
// The guesses also shape the tree. Children are searched best first, and the further one's guess
// lies behind the best, the less deeply (late move reductions). A forced move costs little depth.
#pragma once

#include <functional>
#include <vector>

#include "search/evaluation.hpp"
#include "search/general/game_tree.hpp"
#include "search/network/value_network.hpp"
#include "search/play/heuristic_table.hpp"
#include "search/play/value.hpp"
#include "search/table/busy_marks.hpp"

namespace fourfall::play {

// Depth counts in eighths of a step.
inline constexpr int kStep = 8;

template <disc::GameRules R>
class AlphaBeta {
 public:
  using State = typename R::State;

  // Asks the exact search about a state that would be searched to this depth.
  using Prover = std::function<std::optional<Result>(const State& state, int depth)>;

  // Without a network, the guess is a count of lines and threats. The prover may be empty.
  AlphaBeta(const general::GameTree<R>& tree, const network::ValueNetwork* network,
            HeuristicTable& table, NodeCounter& counter, Prover prover = {})
      : tree_(tree), table_(table), counter_(counter), prover_(std::move(prover)) {
    if (network != nullptr) network_.emplace(*network);
  }

  // Makes this one of several threads on one position. As in ABDADA, each takes a node's first
  // child, and leaves for later any other that a thread is inside.
  void share_work(BusyMarks& busy) { busy_ = &busy; }

  // The value of `next` for the player to move in `state`, with that player's window.
  int value_after(const State& state, const State& next, int depth, int alpha, int beta) {
    path_.assign(1, state);
    if (const auto value = value_by_rules(state, next)) return *value;
    // The network has not learnt the middle of a turn.
    if (next.mover == state.mover && !R::kOwnFamily) depth += kStep;
    return depth > 0 ? descend(state, next, depth, alpha, beta) : guess(state, next);
  }

  // As `value_after`, but only a bound unless the value beats `best`. Most moves are far behind,
  // and a shallow search shows that.
  int challenge(const State& state, const State& next, int depth, int best) {
    const auto value_at = [&](int reduced, int alpha, int beta) {
      return value_after(state, next, reduced, alpha, beta);
    };
    const int far_behind = best - (network::kOne / 2);
    if (depth >= 4 * kStep && !is_decided(best) &&
        value_at(depth - (2 * kStep), far_behind, far_behind + 1) <= far_behind)
      return far_behind;
    const int value = value_at(depth, best, best + 1);
    return value > best ? value_at(depth, best, kWin) : value;
  }

  // A network learns from games with lapses in them, so best play makes more of a lead than it
  // says.
  [[nodiscard]] int with_best_play(int value) const { return network_ ? 2 * value : value; }

  [[nodiscard]] std::uint64_t nodes() const { return counter_.total_nodes(); }

  // Whether the counter has run out. The last value then means nothing.
  [[nodiscard]] bool aborted() const { return aborted_; }

  // Starts a search that the counter can end, or one that it does not even count.
  void restart(bool counted) {
    counted_ = counted;
    aborted_ = false;
  }

 private:
  using Bound = HeuristicTable::Bound;

  struct Child {
    State state;
    int guess;  // or one of the two marks below
    int place;  // in the list of all children
    bool deferred = false;

    [[nodiscard]] int priority() const { return guess - (deferred ? 4 * kGreatestGuess : 0); }
  };

  static constexpr int kUnscreened = -kWin;  // the rules may yet give the child's value
  static constexpr int kDone = -kWin - 1;

  // A node's window, and its best child so far.
  struct Best {
    int alpha;
    int beta;
    int value = -kWin;
    int place = 0;

    void offer(int child_value, int child_place) {
      if (child_value > value) place = child_place;
      value = std::max(value, child_value);
      alpha = std::max(alpha, value);
    }
    [[nodiscard]] bool cuts_off() const { return value >= beta; }
  };

  [[nodiscard]] int steps() const { return static_cast<int>(path_.size()); }

  // For the mover of `state`, if `next` needs no search. Going round in a circle counts as a draw.
  FOURFALL_INLINE std::optional<int> value_by_rules(const State& state, const State& next) const {
    if (const auto winner = next.winner())
      return (*winner == state.mover ? 1 : -1) * (kWin - steps());
    if (tree_.rules.moves(next).empty()) return 0;
    if (disc::call_quick_win(tree_.rules, next) != 0)
      return (next.mover == state.mover ? 1 : -1) * (kWin - steps() - 1);
    if (!tree_.rules.traits.play_always_ends && std::ranges::find(path_, next) != path_.end())
      return 0;
    return std::nullopt;
  }

  FOURFALL_NOINLINE int guess(const State& state, const State& next) {
    aborted_ = aborted_ || (counted_ && !counter_.step());
    const int value =
        network_ ? network_->value_of(tree_.rules, next)
                 : disc::advantage(tree_.rules, next) * network::kOne / disc::kAdvantageScale;
    return std::clamp(next.mover == state.mover ? value : -value, -kGreatestGuess, kGreatestGuess);
  }

  int descend(const State& state, const State& next, int depth, int alpha, int beta) {
    return next.mover == state.mover ? search(next, depth, alpha, beta)
                                     : -search(next, depth, -beta, -alpha);
  }

  // The game is not over, and the mover has no quick win.
  FOURFALL_NOINLINE int search(const State& state, int depth, int alpha, int beta) {
    aborted_ = aborted_ || (counted_ && !counter_.step());
    const Bits64 hash = tree_.hash_with_history(state);
    auto known = table_.find(hash);
    if (known) {
      known->value = static_cast<std::int16_t>(steps_earlier(known->value, steps()));
      if (known->depth >= depth && known->settles(alpha, beta)) return known->value;
    }
    if (depth >= kProveFrom && prover_ && !aborted_) {
      if (const auto result = prover_(state, depth)) {
        const int value = static_cast<int>(*result) * kFarWin;
        table_.store(hash, {0, static_cast<std::int16_t>(value), kEndless, Bound::kExact, 0});
        return steps_earlier(value, steps());
      }
    }
    std::optional<BusyMark> mark;
    if (busy_ != nullptr && depth >= kShareFrom) mark.emplace(*busy_, hash);
    const std::size_t first = children_.size();
    Best best{alpha, beta};
    path_.push_back(state);
    list_children(state, known ? known->best : 0);
    search_children(state, first, known.has_value(), depth, best);
    path_.pop_back();
    children_.resize(first);
    if (aborted_) return 0;
    Bound bound = best.cuts_off() ? Bound::kLower : Bound::kExact;
    if (best.value <= alpha) bound = Bound::kUpper;
    table_.store(hash,
                 {0, static_cast<std::int16_t>(steps_earlier(best.value, -steps())),
                  static_cast<std::int16_t>(depth), bound, static_cast<std::uint8_t>(best.place)});
    return best.value;
  }

  // The child at place `hint` goes first.
  FOURFALL_NOINLINE void list_children(const State& state, std::size_t hint) {
    const std::size_t first = children_.size();
    int place = 0;
    tree_.for_each_step(state, disc::Waste::kLeaveOut, [&](general::Step, const State& next) {
      children_.push_back({next, kUnscreened, place++});
      return true;
    });
    if (first + hint < children_.size()) std::swap(children_[first], children_[first + hint]);
  }

  // Whether the child still needs a guess or a search. That is found out as late as possible, since
  // it costs as much as a guess, and a cutoff may come first.
  FOURFALL_NOINLINE bool is_open(const State& state, Child& child, Best& best) {
    if (child.guess == kUnscreened) {
      const auto value = value_by_rules(state, child.state);
      if (value) best.offer(*value, child.place);
      child.guess = value ? kDone : 0;
    }
    return child.guess != kDone;
  }

  // A forced or `hinted` child is searched before any guess is paid for.
  void search_children(const State& state, std::size_t first, bool hinted, int depth, Best& best) {
    const std::size_t end = children_.size();
    const auto next_open = [&](std::size_t i) {
      while (i < end && !is_open(state, children_[i], best)) ++i;
      return i;
    };
    const std::size_t eldest = next_open(first);
    const bool forced = next_open(eldest + 1) >= end;
    if (eldest == end || best.cuts_off() || aborted_) return;
    depth = steps() >= kMaxSteps ? -kLongestExtension : depth - (forced ? kForcedStep : kStep);
    bool searched = (forced || (hinted && eldest == first)) && depth > 0;
    if (searched) {
      const Child child = children_[eldest];
      children_[eldest].guess = kDone;
      best.offer(descend(state, child.state, depth, best.alpha, best.beta), child.place);
    }
    for (std::size_t i = eldest; !best.cuts_off() && (i = next_open(i)) < end; ++i) {
      Child& child = children_[i];
      child.guess = guess(state, child.state);
      if (is_leaf(child, depth)) best.offer(std::exchange(child.guess, kDone), child.place);
    }
    for (std::size_t i = eldest; i < end && !best.cuts_off() && !aborted_; ++i) {
      const Child child = take_best(std::span(children_).subspan(i),
                                    searched && busy_ != nullptr && depth >= kShareFrom);
      if (child.guess == kDone) return;
      best.offer(search_child(state, child, depth, !std::exchange(searched, true), best),
                 child.place);
    }
  }

  // Moves the best child to the front. With `spread`, those that another thread is inside come
  // last.
  Child take_best(std::span<Child> rest, bool spread) const {
    while (true) {
      Child& child = *std::ranges::max_element(rest, {}, &Child::priority);
      if (!spread || child.deferred || child.guess == kDone ||
          !busy_->is_busy(tree_.hash_with_history(child.state))) {
        std::swap(rest.front(), child);
        return rest.front();
      }
      child.deferred = true;
    }
  }

  // A count, unlike a network, misjudges a position that is not quiet, so play goes on a little.
  [[nodiscard]] bool is_leaf(const Child& child, int depth) const {
    return depth <= 0 &&
           (network_ || depth <= -kLongestExtension || disc::is_quiet(tree_.rules, child.state));
  }

  int search_child(const State& state, const Child& child, int depth, bool eldest,
                   const Best& best) {
    const auto value_at = [&](int child_depth, int beta) {
      return is_leaf(child, child_depth)
                 ? child.guess
                 : descend(state, child.state, child_depth, best.alpha, beta);
    };
    if (eldest || best.value <= -kLeastWin) return value_at(depth, best.beta);
    const int gap = std::max(std::min(best.alpha, kGreatestGuess) - child.guess, 0);
    const int reduction = kLateReduction + (kStep * std::min(gap, kWidestGap) / kGapPerStep);
    int value = value_at(std::max(depth - reduction, std::min(depth, 0)), best.alpha + 1);
    if (value > best.alpha) value = value_at(depth, best.alpha + 1);
    return best.alpha < value && value < best.beta ? value_at(depth, best.beta) : value;
  }

  // The depth that a forced move costs, and what any child but the first loses.
  static constexpr int kForcedStep = kStep / 4;
  static constexpr int kLateReduction = kStep / 2;

  // A child loses one more step for each such gap between its guess and the best value.
  static constexpr int kGapPerStep = network::kOne / 4;
  static constexpr int kWidestGap = 4 * network::kOne;

  static constexpr int kProveFrom = 7 * kStep;  // smaller subtrees cost less than a call
  static constexpr int kShareFrom = 2 * kStep;  // smaller ones do not repay a mark
  static constexpr int kLongestExtension = 3 * kStep;
  static constexpr std::int16_t kEndless = INT16_MAX;  // the depth of a proof

  const general::GameTree<R>& tree_;
  HeuristicTable& table_;
  NodeCounter& counter_;
  Prover prover_;
  BusyMarks* busy_ = nullptr;
  std::optional<network::ValueEvaluator<typename R::Bits>> network_;
  std::vector<State> path_;
  std::vector<Child> children_;  // of every node on the path, the deepest last
  bool counted_ = false;
  bool aborted_ = false;
};

}  // namespace fourfall::play
