// Depth-first proof-number search (Nagai's df-pn, with Pawlewicz and Lew's 1 + epsilon thresholds).
// It always works on the line that looks cheapest to settle, whatever its depth, and so finds who
// wins far sooner than the depth-bounded search where some lines are much narrower than others.
//
// What it proves goes into the same table as that search's facts, and in the same form: "wins
// within d moves" or "never wins". A line that comes back to a position counts against the
// attacker, but proves nothing, so cycles cannot give a false draw or loss. defence.hpp makes a
// proof of such an answer.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "search/general/first_numbers.hpp"
#include "search/general/game_tree.hpp"
#include "search/general/hand_over.hpp"
#include "search/general/position_set.hpp"
#include "search/general/proof_number_table.hpp"

namespace fourfall::general {

// What is proven of a position: a lower bound on each player's value, which is above kNever for at
// most one of them, and whether the attacker is sure never to win.
struct Verdict {
  std::array<int, 2> wins{kNever, kNever};
  bool attacker_never_wins = false;
  Step step{};  // at the root: the best step that was found
};

template <disc::GameRules R>
class ProofNumberSearch {
 public:
  using State = typename R::State;
  using Bucket = BucketFor<R>;

  ProofNumberSearch(const GameTree<R>& tree, SharedTable<Bucket>& proofs, ProofNumberTable& numbers,
                    DropSearch* drop_search, NodeCounter& counter, ProverOptions options)
      : tree_(tree),
        numbers_(numbers),
        table_(proofs, counter),
        hand_over_(drop_search, counter, options),
        first_numbers_(options.network),
        other_threads_(options.has_other_threads()),
        watch_(options.watch) {}

  // Goes on until the question "does `attacker` win?" is settled, perhaps without a proof, or the
  // counter runs out. The game is not over, and the mover has no quick win.
  // Reaching one of the `assumed` positions counts as a repetition.
  std::optional<Verdict> settle(const State& state, int attacker,
                                const PositionSet<typename R::Bits>* assumed = nullptr) {
    attacker_ = attacker;
    assumed_ = assumed;
    Node root{state, tree_.key_of(state)};
    const bool done =
        table_.until_done([&] { return expand_and_search(root, {kInfinite, kInfinite}); });
    return done ? std::optional(root.verdict) : std::nullopt;
  }

  // Adds the steps that can matter to the result: all but some that are dominated or lose at once.
  void list_steps(const State& state, std::vector<Step>& steps) {
    add_children(state);
    for (const Node& child : children_) steps.push_back(child.step);
    children_.clear();
  }

  [[nodiscard]] bool known_never_to_win(const Key<typename R::Bits>& key, int attacker) {
    return table_.look_up(tree_.address_of(key, attacker)).upper == kNever ||
           table_.look_up(tree_.address_of(key, 1 - attacker)).lower > kNever;
  }

  // Stores what a defending strategy has proven. The first positions go last, to outlive the
  // others.
  void record_never_wins(const PositionSet<typename R::Bits>& set, int attacker) {
    for (std::uint32_t left = set.size(); left > 0; --left)
      table_.keep_upper(tree_.address_of(set.key_at(left - 1), attacker), kNever);
  }

 private:
  static constexpr float kInfinite = 0x1p100F;
  static constexpr float kMost = 0x1p80F;  // beyond the numbers of any position that is not settled
  static constexpr float kEpsilon = 0.5F;
  static constexpr float kBusyPenalty = 2;  // on a child that another thread is inside
  static constexpr int kLongestPath = 200;

  struct Node {
    State state;
    Key<typename R::Bits> key;
    Step step{};
    Bits64 hash = 0;
    ProofNumbers numbers{1, 1};
    Verdict verdict{};
    bool repeats = false;
  };

  // Searches below `node` until it is settled or one of its numbers reaches its limit. Returns
  // false if the search must unwind.
  bool search(Node& node, ProofNumbers limits) {
    if (look_up_proof(node)) return true;
    if (worth_handing_over(node.state)) return hand_over(node);
    if (!other_threads_) return expand_and_search(node, limits);
    const BusyMark mark(table_.busy_marks(), node.hash);
    return expand_and_search(node, limits);
  }

  FOURFALL_NOINLINE bool expand_and_search(Node& node, ProofNumbers limits) {
    const std::uint64_t nodes_before = table_.nodes();
    const std::size_t first = children_.size();
    path_.push_back(node.key);
    bool going = expand(node.state, first);
    while (going) {
      const Choice choice = sum_up(node, first, limits);
      if (node.numbers.settled() || node.numbers.proof >= limits.proof ||
          node.numbers.disproof >= limits.disproof)
        break;
      Node child = children_[choice.index];
      going = search(child, limits_for(node, limits, child, choice.runner_up));
      children_[choice.index] = child;
      // Another thread may have settled this node. The children's numbers are not read again: the
      // table rounds them down, which would send the search back into a child that is at its limit.
      if (other_threads_ && path_.size() > 1 && look_up_settled(node)) break;
    }
    if (going || children_.size() > first) record(node, first, going, nodes_before);
    children_.resize(first);
    path_.pop_back();
    return going;
  }

  // Adds the children, and settles those that need no search. Returns how many steps it tried.
  FOURFALL_NOINLINE int add_children(const State& state) {
    int steps = 0;
    int slowest_loss = -1;
    tree_.for_each_step(state, disc::Waste::kLeaveOut, [&](Step step, const State& next) {
      ++steps;
      // Most steps lose at once. Only the slowest of those can matter.
      const int quick = static_range(tree_.rules, next, next.mover).lower;
      if (quick > kNever && next.mover != state.mover) {
        if (distance_of(quick) <= slowest_loss) return true;
        slowest_loss = distance_of(quick);
      }
      add_child(step, next, quick);
      return true;
    });
    return steps;
  }

  // Lists the children, with what is known or guessed of each.
  bool expand(const State& state, std::size_t first) {
    // Counts a node for every four steps, so that a node takes about as long as in the other
    // searches.
    for (int steps = add_children(state); steps > 0; steps -= 4) {
      if (table_.enter_node()) continue;
      children_.resize(first);
      return false;
    }
    for (std::size_t i = first; i < children_.size(); ++i) {
      if (!children_[i].numbers.settled() && !recall(children_[i]))
        children_[i].numbers = first_numbers_.of(tree_.rules, children_[i].state, attacker_);
    }
    return true;
  }

  // `quick` is the value of the child's quick win for its mover, or kNever.
  FOURFALL_NOINLINE void add_child(Step step, const State& state, int quick) {
    Node& child = children_.emplace_back();
    child.state = state;
    child.step = step;
    if (const auto winner = state.winner()) {
      set_win(child, *winner, kWon);
    } else if (tree_.rules.moves(state).empty()) {
      set_no_win(child, true);
    } else if (quick > kNever) {
      set_win(child, state.mover, quick);
    } else {
      child.key = tree_.key_of(state);
      child.hash = tree_.address_of(child.key, attacker_).hash();
      numbers_.prefetch(child.hash);
      child.repeats = repeats(child.key);
      if (child.repeats || std::ssize(path_) >= kLongestPath) set_no_win(child, false);
    }
  }

  [[nodiscard]] bool repeats(const Key<typename R::Bits>& key) const {
    if (tree_.rules.traits.play_always_ends) return false;
    return std::ranges::find(path_, key) != path_.end() ||
           (assumed_ != nullptr && assumed_->find(key));
  }

  // Takes a child's numbers from the table. One that claims to be settled needs its proof found.
  bool recall(Node& child) {
    const auto known = numbers_.find(child.hash);
    if (!known) return false;
    if (!known->settled()) {
      child.numbers = *known;
    } else if (!look_up_proof(child)) {
      if (known->proof != kMost) return false;  // the proof has been evicted
      set_no_win(child, false);
    }
    return true;
  }

  bool look_up_settled(Node& node) {
    const auto known = numbers_.find(node.hash);
    return known && known->settled() && look_up_proof(node);
  }

  // Settles the node if the exact table can, and returns whether it did.
  bool look_up_proof(Node& node) {
    const Range attack = table_.range(tree_.address_of(node.key, attacker_));
    if (attack.lower > kNever) {
      set_win(node, attacker_, attack.lower);
    } else if (const Range defence = table_.range(tree_.address_of(node.key, 1 - attacker_));
               defence.lower > kNever) {
      set_win(node, 1 - attacker_, defence.lower);
    } else if (attack.upper == kNever) {
      set_no_win(node, true);
    } else {
      return false;
    }
    return true;
  }

  // The drop search runs to the end, which on a nearly empty grid takes longer than finding another
  // way to win. So where turns offer many ways, it gets only the fuller grids.
  [[nodiscard]] bool worth_handing_over(const State& state) const {
    constexpr int kMostFreeCells = 24;
    if (!hand_over_.possible() || !disc::has_become_drop_game(tree_.rules, state)) return false;
    const int free = count_bits(tree_.rules.geometry.cells & ~state.occupied());
    return tree_.rules.traits.turns_alternate || free <= kMostFreeCells;
  }

  bool hand_over(Node& node) {
    const State& state = node.state;
    const int free = count_bits(tree_.rules.geometry.cells & ~state.occupied());
    for (const int player : {attacker_, 1 - attacker_}) {
      const int value =
          hand_over_.test(state.own, state.occupied(), free, state.mover == player, kTooFar + 1);
      if (value == kAborted) return false;
      if (value > kNever) {
        set_win(node, player, value);
        return true;
      }
    }
    set_no_win(node, true);
    return true;
  }

  void set_win(Node& node, int player, int value) const {
    node.verdict.wins[player] = value;
    node.verdict.attacker_never_wins = player != attacker_;
    node.numbers = player == attacker_ ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
  }

  // Settles the node as no win for the attacker. If that rests on a cycle it is not `proven`, and
  // the proof number is kMost instead of kInfinite.
  static void set_no_win(Node& node, bool proven) {
    node.verdict.attacker_never_wins = proven;
    node.numbers = {proven ? kInfinite : kMost, 0};
  }

  // The child to search next, and the number of the next best.
  struct Choice {
    std::size_t index;
    float runner_up;
  };

  // Sets the node's numbers from its children's. The mover needs one good child, the other player
  // all.
  Choice sum_up(Node& node, std::size_t first, ProofNumbers limits) {
    const bool attacking = node.state.mover == attacker_;
    Choice choice{first, kInfinite};
    float least = kInfinite;
    float best = kInfinite;
    float sum = 0;
    float most = 0;
    for (std::size_t i = first; i < children_.size(); ++i) {
      const ProofNumbers& numbers = children_[i].numbers;
      float own = attacking ? numbers.proof : numbers.disproof;
      const float other = attacking ? numbers.disproof : numbers.proof;
      sum += other;
      most = std::max(most, other);
      if (other == 0) continue;
      least = std::min(least, own);
      // A child at the node's limit would return at once, so it is no alternative to a busy one.
      if (own >= (attacking ? limits.proof : limits.disproof)) continue;
      if (other_threads_ && table_.busy_marks().is_busy(children_[i].hash)) own *= kBusyPenalty;
      if (own < best) choice.index = i;
      choice.runner_up = std::min(choice.runner_up, std::max(own, best));
      best = std::min(best, own);
    }
    // A damped sum: transpositions make the plain sum count shared work twice, so all children but
    // the hardest count half.
    sum = (most + sum) / 2;
    if (least == 0 || sum == 0) {
      conclude(node, first);
    } else {
      sum = std::min(sum, kMost / 2);
      node.numbers = attacking ? ProofNumbers{least, sum} : ProofNumbers{sum, least};
    }
    return choice;
  }

  // Works out what the children prove of a node whose question they settle.
  void conclude(Node& node, std::size_t first) const {
    const int mover = node.state.mover;
    int win = kNever;
    int loss = kWon;
    bool some_never = false;
    bool all_never = true;
    Step longest{};
    for (std::size_t i = first; i < children_.size(); ++i) {
      const Node& child = children_[i];
      const int won = moves_earlier(child.verdict.wins[mover], child.step.moves);
      // The loser could make any step last two moves, by one of the wasteful ones that were left
      // out.
      const int lost = moves_earlier(child.verdict.wins[1 - mover], 2);
      if (won > win) node.verdict.step = child.step;
      if (lost < loss) longest = child.step;
      win = std::max(win, won);
      loss = std::min(loss, lost);
      some_never = some_never || child.verdict.attacker_never_wins;
      all_never = all_never && child.verdict.attacker_never_wins;
    }
    if (win > kTooFar) return set_win(node, mover, win);
    node.verdict.step = longest;
    if (loss > kTooFar) return set_win(node, 1 - mover, loss);
    if (mover != attacker_) node.verdict.step = safest_step(first);
    set_no_win(node, mover == attacker_ ? all_never : some_never);
  }

  // The defender's step that leaves the least to show: nothing if it is proven, and nothing new if
  // it repeats a position.
  [[nodiscard]] Step safest_step(std::size_t first) const {
    const auto safety = [](const Node& child) {
      return std::tuple(child.verdict.attacker_never_wins, child.repeats, -child.numbers.disproof);
    };
    return std::ranges::max_element(children_.begin() + first, children_.end(), {}, safety)->step;
  }

  // The 1 + epsilon rule lets a child run on a little past the next best, so the search seldom
  // turns back.
  [[nodiscard]] ProofNumbers limits_for(const Node& node, ProofNumbers limits, const Node& child,
                                        float runner_up) const {
    const float ahead = runner_up * (1 + kEpsilon);
    if (node.state.mover == attacker_)
      return {std::min(limits.proof, ahead),
              limits.disproof - node.numbers.disproof + child.numbers.disproof};
    return {limits.proof - node.numbers.proof + child.numbers.proof,
            std::min(limits.disproof, ahead)};
  }

  void record(Node& node, std::size_t first, bool finished, std::uint64_t nodes_before) {
    if (!finished) sum_up(node, first, {kInfinite, kInfinite});
    const Verdict& verdict = node.verdict;
    for (int player = 0; player < 2; ++player) {
      if (verdict.wins[player] > kNever)
        record_proof(node, player, verdict.wins[player], verdict.wins[player], nodes_before);
    }
    if (verdict.attacker_never_wins && verdict.wins[1 - attacker_] == kNever)
      record_proof(node, attacker_, kTooFar, kNever, nodes_before);
    if (path_.size() > 1)
      numbers_.store(node.hash, node.numbers, TableEntry::work_for(table_.nodes() - nodes_before));
  }

  void record_proof(const Node& node, int player, int target, int value,
                    std::uint64_t nodes_before) {
    // A node is visited many times, and only the last visit's cost is known.
    constexpr int kVisits = 32;
    table_.record(tree_.address_of(node.key, player), target, value, nodes_before);
    if (watch_ != nullptr)
      tree_.offer_fact(*watch_, node.state, player, target, value,
                       kVisits * (table_.nodes() - nodes_before));
  }

  const GameTree<R>& tree_;
  ProofNumberTable& numbers_;
  TableAccess<Bucket> table_;
  HandOver hand_over_;
  FirstNumbers<R> first_numbers_;
  bool other_threads_;
  Watch* watch_;
  int attacker_ = 0;
  const PositionSet<typename R::Bits>* assumed_ = nullptr;
  std::vector<Node> children_;  // of every node on the path, the deepest last
  std::vector<Key<typename R::Bits>> path_;
};

}  // namespace fourfall::general
