// Solves one position of any disc game. It looks ever deeper for a win by either player,
// so that the first win found has its exact distance, and in between it works on the closed set of
// positions that would prove a draw.
#pragma once

#include <algorithm>
#include <vector>

#include "games/disc/actions.hpp"
#include "search/exact_search.hpp"
#include "search/general/history_numbers.hpp"
#include "search/general/prover.hpp"
#include "search/general/reachable_set.hpp"

namespace fourfall::general {

// Everything that the threads solving one variant share.
template <disc::GameRules R>
struct Workspace {
  Workspace(const Variant& game, std::size_t memory_bytes)
      : Workspace(
            game, memory_bytes,
            static_cast<std::size_t>(game.drop_search_share * static_cast<double>(memory_bytes))) {}

  SharedTable<BucketFor<R>> proofs;
  SharedReachableSet<R> reachable;
  std::unique_ptr<DropSearch> drop_search;  // if the game can become a drop game
  HistoryNumbers histories;
  Variant variant;

 private:
  // Where play always ends, the search proves draws by itself and needs no reachable set.
  Workspace(const Variant& game, std::size_t memory_bytes, std::size_t drop_bytes)
      : proofs((memory_bytes - drop_bytes) / (game.traits.play_always_ends ? 1 : 2)),
        reachable{game.traits.play_always_ends ? 0 : (memory_bytes - drop_bytes) / 2},
        variant(game) {
    if (const auto drop_game = game.drop_game())
      drop_search = make_drop_search(*drop_game, drop_bytes);
  }
};

template <disc::GameRules R>
class Root {
 public:
  using State = disc::State<typename R::Bits>;

  Root(Workspace<R>& workspace, const disc::Position& position, NodeCounter& counter,
       ThreadRole role, const book::Book* book)
      : workspace_(workspace),
        tree_(tree_for(workspace, position)),
        actions_(workspace.variant),
        counter_(counter),
        role_(role),
        prover_(tree_, workspace.proofs, workspace.drop_search.get(), counter,
                {role != ThreadRole::kAlone, book}) {}

  // As much as the counter allows. Running out of depth, time or memory leaves the bounds open.
  Evaluation solve(const State& state) {
    std::array<Range, 2> wins{static_range(tree_.rules, state, 0),
                              static_range(tree_.rules, state, 1)};
    ReachableSetAttempt<R> reachable(tree_, workspace_.reachable, state);
    std::uint64_t reachable_quota = 0;  // at first, only a look at what is already solved
    for (std::uint64_t effort = kFirstEffort;; effort = std::min(2 * effort, kMostEffort)) {
      if (role_ != ThreadRole::kHelper) {
        if (const auto found = reachable.advance(reachable_quota, counter_)) return *found;
      }
      counter_.cap(effort);
      const bool can_deepen = deepen(state, wins);
      counter_.cap();
      const Evaluation found = evaluation_of(wins[state.mover], wins[1 - state.mover]);
      const bool hopeless = !can_deepen && (reachable.failed() || role_ == ThreadRole::kHelper);
      if (found.exact || hopeless || counter_.exhausted()) return found;
      reachable_quota = effort / kSearchNodesPerReachable;
    }
  }

  // Whether `player` is already proven to win, without any search.
  bool known_to_win(const State& state, int player) {
    if (is_win(prover_.known_range(state, player))) return true;
    const auto solved =
        ReachableSetAttempt<R>(tree_, workspace_.reachable, state).advance(0, counter_);
    return solved && solved->lower == (player == state.mover ? Result::kWin : Result::kLoss);
  }

  // The preferred action among those that achieve `goal`, the position's exact value.
  std::optional<int> preferred_action(const State& state, const Evaluation& goal) {
    for (const auto& [action, child] : children_by_rank(state)) {
      const auto achieved = achieves(state.mover, child, goal);
      if (!achieved) return std::nullopt;
      if (*achieved) return action;
    }
    return std::nullopt;
  }

  // Any action that achieves `goal`, from what the table already knows or nearly knows.
  std::optional<int> known_action(const State& state, const Evaluation& goal) {
    for (const auto& [action, child] : children_by_rank(state)) {
      counter_.cap(kFirstEffort);
      const bool achieved = goal.lower == Result::kDraw
                                ? prover_.test(child, 1 - state.mover, kTooFar + 1) == kNever
                                : achieves(state.mover, child, goal).value_or(false);
      counter_.cap();
      if (achieved) return action;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t kFirstEffort = 4096;
  static constexpr std::uint64_t kMostEffort = std::uint64_t{1} << 32;
  static constexpr std::uint64_t kSearchNodesPerReachable = 8;

  static GameTree<R> tree_for(Workspace<R>& workspace, const disc::Position& position) {
    GameTree<R> tree(workspace.variant);
    tree.set_history(position, workspace.histories.number_of(position));
    return tree;
  }

  static bool is_win(Range range) { return range.lower > kNever; }

  static Evaluation evaluation_of(Range own, Range enemy) {
    if (is_win(own)) return Evaluation::proven(Result::kWin, distance_of(own.lower));
    if (is_win(enemy)) return Evaluation::proven(Result::kLoss, distance_of(enemy.lower));
    if (own.upper == kNever && enemy.upper == kNever) return Evaluation::proven(Result::kDraw, {});
    Evaluation found;
    if (own.upper == kNever) found.upper = Result::kDraw;
    if (enemy.upper == kNever) found.lower = Result::kDraw;
    return found;
  }

  // Always asks for the nearest win that is not ruled out. Returns whether more nodes could help.
  bool deepen(const State& state, std::array<Range, 2>& wins) {
    while (!is_win(wins[0]) && !is_win(wins[1])) {
      const int attacker =
          wins[state.mover].upper >= wins[1 - state.mover].upper ? state.mover : 1 - state.mover;
      Range& range = wins[attacker];
      if (range.upper <= kTooFar) return false;
      const auto value = prover_.test(state, attacker, range.upper);
      if (!value) return true;
      (*value >= range.upper ? range.lower : range.upper) = *value;
      check_consistent(range);
    }
    return false;
  }

  std::optional<bool> achieves(int mover, const State& child, const Evaluation& goal) {
    const bool over = tree_.rules.moves(child).empty();
    if (goal.lower == Result::kDraw && over)
      return child.status == disc::Status::kOpen || child.status == disc::Status::kDrawn;
    // The closed set, if there is one, answers at once and may hold distances beyond the search's.
    auto after =
        over ? std::nullopt
             : ReachableSetAttempt<R>(tree_, workspace_.reachable, child).advance(0, counter_);
    if (!after && !over && (!goal.distance || value_at(*goal.distance) == kTooFar))
      after = solve(child);
    if (after) {
      if (!after->exact) return std::nullopt;
      const Result result = child.mover == mover ? after->lower : opposite(after->lower);
      return result == goal.lower && (!goal.distance || after->distance == *goal.distance - 1);
    }
    // A winner must lose no time, and a loser must not be beaten any sooner.
    const bool winning = goal.lower == Result::kWin;
    const int target = value_at(goal.distance.value_or(0) - (winning ? 1 : 2));
    const auto value = prover_.test(child, winning ? mover : 1 - mover, target);
    return value ? std::optional((*value >= target) == winning) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::pair<int, State>> children_by_rank(const State& state) const {
    std::vector<std::pair<int, State>> children;
    tree_.rules.moves(state).for_each([&](disc::Move move) {
      children.emplace_back(actions_.index_of(tree_.rules, move), tree_.after(state, move));
    });
    std::ranges::sort(children, {}, [&](const auto& child) { return actions_.rank(child.first); });
    return children;
  }

  Workspace<R>& workspace_;
  GameTree<R> tree_;
  disc::Actions actions_;
  NodeCounter& counter_;
  ThreadRole role_;
  Prover<R> prover_;
};

}  // namespace fourfall::general
