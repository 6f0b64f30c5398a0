// The root of the general search, which solves one position of any disc game. It gives three
// methods ever longer turns: proof numbers for who wins, or for a defence that proves a draw; the
// depth-bounded search, which looks ever deeper and so finds exact distances; and the reachable
// set, which settles everything where few positions are left.
#pragma once

#include <algorithm>
#include <vector>

#include "games/disc/actions.hpp"
#include "search/general/prover.hpp"
#include "search/general/workspace.hpp"

namespace fourfall::general {

template <disc::GameRules R>
class Root {
 public:
  using State = disc::State<typename R::Bits>;

  Root(Workspace<R>& workspace, const disc::Position& position, NodeCounter& counter,
       ThreadRole role, const Request& request)
      : workspace_(workspace),
        tree_(tree_for(workspace, position)),
        actions_(workspace.variant),
        counter_(counter),
        role_(role),
        options_(ProverOptions::of(request, role)),
        prover_(tree_, workspace.proofs, workspace.drop_search.get(), counter, options_) {}

  // Solves `state` as far as the counter allows: its result and, unless `weak`, its distance.
  // Running out of depth, time or memory leaves the bounds open, as does needing a turn of more
  // than `patience` nodes. A win or a loss may come without its distance.
  Evaluation solve(const State& state, bool weak = false, std::uint64_t patience = kEndless,
                   Watch* watch = nullptr) {
    Wins wins{static_range(tree_.rules, state, 0), static_range(tree_.rules, state, 1)};
    ReachableSetAttempt<R> reachable(tree_, workspace_.reachable, state);
    std::uint64_t reachable_quota = 0;  // at first, only a look at what is already solved
    // The players for whom proof numbers may yet settle something.
    std::array<bool, 2> untried{};
    untried.fill(workspace_.numbers && !tree_.rules.moves(state).empty());
    const Divisors divisors = divisors_for(weak);
    for (std::uint64_t effort = kFirstEffort;; effort = std::min(2 * effort, kMostEffort)) {
      if (role_ != ThreadRole::kHelper) {
        if (const auto found = reachable.advance(reachable_quota, counter_)) return *found;
      }
      const bool by_numbers = (untried[0] || untried[1]) && !has_winner(wins);
      counter_.cap(by_numbers ? std::max(effort / divisors.depth_bounded, kFirstEffort / 4)
                              : effort);
      bool can_go_on = deepen(state, wins, weak);
      if (by_numbers && !evaluation_of(state, wins, weak).exact) {
        counter_.cap(effort / divisors.proof_numbers);
        try_proof_numbers(state, wins, untried);
        // Alone, they could go round for ever in a table that is too small for the position.
        can_go_on = can_go_on || effort <= kNodesPerEntry * workspace_.numbers->capacity();
      }
      counter_.cap();
      const Evaluation found = evaluation_of(state, wins, weak);
      if (watch != nullptr) watch->narrow(found.lower, found.upper);
      const bool hopeless = !can_go_on && (reachable.failed() || role_ == ThreadRole::kHelper);
      if (found.exact || hopeless || effort > patience || counter_.exhausted()) return found;
      reachable_quota = has_winner(wins) ? 0 : effort / divisors.reachable;
    }
  }

  // The action for a result that was proven without its distance: one that keeps the win, or the
  // longest known defence.
  std::optional<int> action_by_proof_numbers(const State& state, Result result) {
    const int winner = result == Result::kWin ? state.mover : 1 - state.mover;
    const auto verdict = proof_number_search().settle(state, winner);
    if (verdict && verdict->wins[winner] > kNever)
      return actions_.index_of(tree_.rules, verdict->step.first);
    // The proof has been evicted, and a cycle has hidden it from the second search.
    const Evaluation found = verdict ? solve(state) : Evaluation{};
    return found.exact ? preferred_action(state, found) : std::nullopt;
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
    const auto children = children_by_rank(state);
    if (goal.lower == Result::kDraw && !tree_.rules.traits.play_always_ends) {
      // A defence proves one move. Another may be beyond all proof, and must not hold that one up.
      const std::uint64_t patience = std::max(counter_.nodes(), kLeastPatience);
      for (const auto& [action, child] : children) {
        if (achieves(state.mover, child, goal, patience).value_or(false)) return action;
        if (counter_.exhausted()) return std::nullopt;
      }
      if (const auto action = known_action(state, goal)) return action;
    }
    for (const auto& [action, child] : children) {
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
  static constexpr std::uint64_t kNodesPerEntry = 64;
  static constexpr std::uint64_t kLeastPatience = std::uint64_t{1} << 20;
  static constexpr std::uint64_t kEndless = Limit::kNoNodeLimit;

  // Each method gets a turn's nodes divided by its number here.
  struct Divisors {
    std::uint64_t proof_numbers;
    std::uint64_t depth_bounded;
    std::uint64_t reachable;
  };

  // Proof numbers lead where follow-ups make some lines far narrower than others. Elsewhere they
  // lead only with a network, and only if no distance is wanted, since they give none.
  [[nodiscard]] Divisors divisors_for(bool weak) const {
    if (disc::line_wins(tree_.rules) && !tree_.rules.traits.turns_alternate) return {1, 32, 32};
    return weak && options_.network != nullptr ? Divisors{1, 4, 32} : Divisors{16, 1, 8};
  }

  static GameTree<R> tree_for(Workspace<R>& workspace, const disc::Position& position) {
    GameTree<R> tree(workspace.variant);
    tree.set_history(position, workspace.histories.number_of(position));
    return tree;
  }

  // What is known of each player's value as the attacker.
  using Wins = std::array<Range, 2>;

  static bool is_win(Range range) { return range.lower > kNever; }
  static bool has_winner(const Wins& wins) { return is_win(wins[0]) || is_win(wins[1]); }

  static Evaluation evaluation_of(const State& state, const Wins& wins, bool weak) {
    const Range own = wins[state.mover];
    const Range enemy = wins[1 - state.mover];
    for (const auto& [range, result] :
         {std::pair(own, Result::kWin), std::pair(enemy, Result::kLoss)}) {
      if (!is_win(range)) continue;
      Evaluation found = Evaluation::proven(
          result, range.exact() ? std::optional(distance_of(range.lower)) : std::nullopt);
      found.exact = weak || range.exact();
      return found;
    }
    if (own.upper == kNever && enemy.upper == kNever) return Evaluation::proven(Result::kDraw, {});
    Evaluation found;
    if (own.upper == kNever) found.upper = Result::kDraw;
    if (enemy.upper == kNever) found.lower = Result::kDraw;
    return found;
  }

  // Always asks for the nearest win that is not ruled out. Returns whether more nodes could help.
  bool deepen(const State& state, Wins& wins, bool weak) {
    while (true) {
      int attacker =
          wins[state.mover].upper >= wins[1 - state.mover].upper ? state.mover : 1 - state.mover;
      if (has_winner(wins)) attacker = is_win(wins[0]) ? 0 : 1;
      Range& range = wins[attacker];
      if (range.upper <= kTooFar || (is_win(range) && (weak || range.exact()))) return false;
      const auto value = prover_.test(state, attacker, range.upper);
      if (!value) return true;
      (*value >= range.upper ? range.lower : range.upper) = *value;
      check_consistent(range);
    }
  }

  ProofNumberSearch<R> proof_number_search() {
    return {tree_,    workspace_.proofs, *workspace_.numbers, workspace_.drop_search.get(),
            counter_, options_};
  }

  // The proof-number search's verdict. Where that rests on repetition, a defence has to prove it.
  std::optional<Verdict> settle(const State& state, int attacker) {
    auto search = proof_number_search();
    const auto verdict = search.settle(state, attacker);
    if (!verdict || verdict->attacker_never_wins || verdict->wins[attacker] > kNever)
      return verdict;
    if (role_ == ThreadRole::kHelper) return verdict;
    const std::unique_lock lock(workspace_.defence.mutex, std::try_to_lock);
    if (!lock) return std::nullopt;
    return Defence<R>(tree_, search, attacker, workspace_.defence.bytes).prove(state);
  }

  // Asks first whether the mover wins. The answer mostly tells who does.
  void try_proof_numbers(const State& state, Wins& wins, std::array<bool, 2>& untried) {
    for (const int attacker : {+state.mover, 1 - state.mover}) {
      if (has_winner(wins)) return;
      if (untried[attacker] && wins[attacker].upper > kNever) {
        const auto verdict = settle(state, attacker);
        if (!verdict) return;
        if (verdict->attacker_never_wins) wins[attacker].upper = kNever;
        for (int player = 0; player < 2; ++player) {
          wins[player].lower = std::max(wins[player].lower, verdict->wins[player]);
          check_consistent(wins[player]);
        }
      }
      untried[attacker] = false;
    }
  }

  std::optional<bool> achieves(int mover, const State& child, const Evaluation& goal,
                               std::uint64_t patience = kEndless) {
    const bool over = tree_.rules.moves(child).empty();
    if (goal.lower == Result::kDraw && over)
      return child.status == disc::Status::kOpen || child.status == disc::Status::kDrawn;
    // The reachable set, if it has been solved, answers at once and may hold distances beyond the
    // search's.
    auto after =
        over ? std::nullopt
             : ReachableSetAttempt<R>(tree_, workspace_.reachable, child).advance(0, counter_);
    if (!after && !over && (!goal.distance || value_at(*goal.distance) == kTooFar))
      after = solve(child, /*weak=*/!goal.distance, patience);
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
    std::vector<int> legal;
    tree_.rules.moves(state).for_each(
        [&](disc::Move move) { legal.push_back(actions_.index_of(tree_.rules, move)); });
    actions_.sort_by_rank(legal);
    std::vector<std::pair<int, State>> children(legal.size());
    for (std::size_t i = 0; i < legal.size(); ++i) {
      const auto move = disc::move_for(tree_.rules.geometry, state, actions_.choice_at(legal[i]));
      children[i] = {legal[i], tree_.play(state, move)};
    }
    return children;
  }

  Workspace<R>& workspace_;
  GameTree<R> tree_;
  disc::Actions actions_;
  NodeCounter& counter_;
  ThreadRole role_;
  ProverOptions options_;
  Prover<R> prover_;
};

}  // namespace fourfall::general
