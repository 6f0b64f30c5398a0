// The depth-bounded search. It answers "can the attacker force a win within so many moves?" with
// a fail-soft null window, and stores only such facts, which hold whatever path led to a position.
#pragma once

#include <optional>
#include <vector>

#include "search/general/bounds.hpp"
#include "search/general/game_tree.hpp"
#include "search/general/hand_over.hpp"
#include "search/general/ordering.hpp"

namespace fourfall::general {

template <disc::GameRules R>
class Prover {
 public:
  using Bits = typename R::Bits;
  using State = disc::State<Bits>;
  using Bucket = BucketFor<R>;
  using Address = typename Bucket::Address;

  Prover(const GameTree<R>& tree, SharedTable<Bucket>& proofs, DropSearch* drop_search,
         NodeCounter& counter, ProverOptions options)
      : tree_(tree),
        ordering_(tree_.rules.geometry, options.network),
        share_below_(options.has_other_threads() ? value_at(kShareFrom) : kNever),
        watch_(options.watch),
        table_(proofs, counter),
        hand_over_(drop_search, counter, options) {}

  // A lower bound if the value reaches `target`, else an upper bound; nothing if the counter ran
  // out. The target is above kTooFar.
  std::optional<int> test(const State& state, int attacker, int target) {
    const Range known = static_range(tree_.rules, state, attacker);
    if (known.lower >= target) return known.lower;
    if (known.upper < target) return known.upper;
    attacker_ = attacker;
    const Address address = address_of(state);
    const auto value = table_.ask(address, target, [&] { return descend(state, address, target); });
    // The search stores no win as quick as this, but the move that allowed it must not be advised.
    if (value >= target && !worth_storing(target)) table_.keep(address, *value);
    return value;
  }

  // What is proven of the value already, without any search.
  Range known_range(const State& state, int attacker) {
    const Range fixed = static_range(tree_.rules, state, attacker);
    if (fixed.exact()) return fixed;
    attacker_ = attacker;
    const Range stored = table_.look_up(address_of(state));
    return {std::max(fixed.lower, stored.lower), std::min(fixed.upper, stored.upper)};
  }

 private:
  static constexpr int kShareFrom = 8;  // moves; smaller subtrees are not worth coordinating
  static constexpr int kStoreFrom = 3;  // moves; smaller ones cost less than a visit to the table

  // The best value so far for the player to move, who is the attacker or the defender.
  struct Best {
    bool attacking;
    int target;
    int value = attacking ? kNever : kWon;

    void offer(int child_value, int moves) {
      const int earlier = moves_earlier(child_value, moves);
      value = attacking ? std::max(value, earlier) : std::min(value, earlier);
    }
    [[nodiscard]] bool decides() const { return attacking == (value >= target); }

    // Takes in a child, so many moves on, whose range answers the question. Returns whether it did.
    bool settle(Range child, int moves) {
      if (child.lower >= target + moves) {
        offer(child.lower, moves);
      } else if (child.upper < target + moves) {
        offer(child.upper, moves);
      } else {
        return false;
      }
      return true;
    }
  };

  // A child that has to be searched.
  struct Child {
    State state;
    Address address;
    Step step;
    int rating;
  };

  [[nodiscard]] FOURFALL_INLINE Address address_of(const State& state) const {
    return tree_.address_of(tree_.key_of(state), attacker_);
  }

  static bool worth_storing(int target) { return distance_of(target) >= kStoreFrom; }

  FOURFALL_INLINE int descend(const State& state, const Address& address, int target) {
    if (target > share_below_) return search(state, address, target);
    return table_.search_shared(address, target, [&] { return search(state, address, target); });
  }

  FOURFALL_NOINLINE int search(const State& state, const Address& address, int target) {
    if (!R::kOwnFamily && hand_over_.possible() && disc::has_become_drop_game(tree_.rules, state)) {
      const int free = count_bits(tree_.rules.geometry.cells & ~state.occupied());
      return hand_over_.test(state.own, state.occupied(), free, state.mover == attacker_, target);
    }
    if (!table_.enter_node()) return kAborted;
    if (tree_.rules.moves(state).empty()) return kNever;
    const std::uint64_t nodes_before = table_.nodes();
    Best best{state.mover == attacker_, target};
    const std::size_t first = children_.size();
    list_open_children(state, best);
    consult_table(first, best);
    if (!best.decides() &&
        ordering_.repays_network(distance_of(target), children_.size() - first)) {
      for (std::size_t i = first; i < children_.size(); ++i)
        children_[i].rating +=
            ordering_.rate_by_network(tree_.rules, children_[i].state, attacker_, best.attacking);
    }
    for (bool eldest = true; !best.decides() && children_.size() > first; eldest = false) {
      const Child child = take_best(first, target < share_below_ && !eldest);
      const int value = descend(child.state, child.address, target + child.step.moves);
      if (value == kAborted) {
        children_.resize(first);
        return kAborted;
      }
      best.offer(value, child.step.moves);
      if (best.decides()) ordering_.note_cutoff(state, child.step);
    }
    children_.resize(first);
    if (!worth_storing(target)) return best.value;
    table_.record(address, target, best.value, nodes_before);
    if (watch_ != nullptr)
      tree_.offer_fact(*watch_, state, attacker_, target, best.value,
                       table_.nodes() - nodes_before);
    return best.value;
  }

  // Settles the children that need no search, and lists the others until one decides the node.
  FOURFALL_INLINE void list_open_children(const State& state, Best& best) {
    // A wasted move only delays a win, which suits the defender alone.
    const auto waste = best.attacking ? disc::Waste::kLeaveOut : disc::Waste::kKeep;
    tree_.for_each_step(state, waste, [&](Step step, const State& child) {
      return list_child(state, step, child, best);
    });
  }

  // Returns whether the node is still open.
  bool list_child(const State& state, Step step, const State& child, Best& best) {
    if (best.settle(static_range(tree_.rules, child, attacker_), step.moves))
      return !best.decides();
    Child& listed = children_.emplace_back(Child{child, {}, step, 0});
    if (worth_storing(best.target + step.moves)) {
      listed.address = address_of(child);
      table_.prefetch(listed.address);
      listed.rating = ordering_.rate(tree_.rules, state, step, child, best.attacking);
    }
    return true;
  }

  // Looks every child up before searching any, and keeps only those that the table leaves open.
  FOURFALL_INLINE void consult_table(std::size_t first, Best& best) {
    std::size_t kept = first;
    for (std::size_t i = first; i < children_.size() && !best.decides(); ++i) {
      const Child& child = children_[i];
      if (!worth_storing(best.target + child.step.moves) ||
          !best.settle(table_.range(child.address), child.step.moves))
        children_[kept++] = child;
    }
    children_.resize(kept);
  }

  // Removes the best rated child and returns it. With `spread`, those that another thread is inside
  // come last.
  FOURFALL_INLINE Child take_best(std::size_t first, bool spread) {
    constexpr int kDeferred = 1 << 26;
    std::size_t chosen = first;
    for (std::size_t i = first; i < children_.size(); ++i) {
      Child& child = children_[i];
      if (spread && child.rating > -kDeferred / 2 && table_.is_busy(child.address))
        child.rating -= kDeferred;
      if (child.rating >= children_[chosen].rating) chosen = i;
    }
    const Child best = children_[chosen];
    children_.erase(children_.begin() + chosen);
    return best;
  }

  GameTree<R> tree_;
  Ordering<R> ordering_;
  int share_below_;
  int attacker_ = 0;
  Watch* watch_;
  TableAccess<Bucket> table_;
  HandOver hand_over_;
  std::vector<Child> children_;  // of every node on the path, the deepest last
};

}  // namespace fourfall::general
