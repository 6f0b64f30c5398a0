// The depth-bounded search. It answers "can the attacker force a win within so many moves?" with
// a fail-soft null window, and stores only such facts, which hold whatever path led to a position.
#pragma once

#include <array>
#include <optional>

#include "search/general/bounds.hpp"
#include "search/general/game_tree.hpp"
#include "search/general/hand_over.hpp"
#include "search/general/ordering.hpp"

namespace fourfall::general {

template <disc::GameRules R>
using BucketFor = WideBucket<(sizeof(typename R::Bits) / sizeof(Bits64)) + 1>;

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
        ordering_(tree_.rules.geometry),
        share_below_(options.other_threads ? value_at(kShareFrom) : kNever),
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
    return table_.ask(address, target, [&] { return descend(state, address, target); });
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

    void offer(int child_value) {
      const int earlier = one_move_earlier(child_value);
      value = attacking ? std::max(value, earlier) : std::min(value, earlier);
    }
    [[nodiscard]] bool decides() const { return attacking == (value >= target); }

    // Takes in a child whose range answers the question, and returns whether it did.
    bool settle(Range child) {
      if (child.lower > target) {
        offer(child.lower);
      } else if (child.upper <= target) {
        offer(child.upper);
      } else {
        return false;
      }
      return true;
    }
  };

  struct Children {  // only the first `count` of each are read
    std::array<disc::Move, disc::kMaxMoves> moves;
    std::array<Address, disc::kMaxMoves> addresses;
    std::array<int, disc::kMaxMoves> ratings;
    int count = 0;
  };

  [[nodiscard]] FOURFALL_INLINE Address address_of(const State& state) const {
    const Key<Bits> key = tree_.key_of(state);
    const Bits64 rest = (key.rest * 2) + attacker_;
    if constexpr (std::is_same_v<Bits, Bits64>) {
      return Bucket::address_of({key.discs, rest});
    } else {
      return Bucket::address_of({key.discs.low, key.discs.high, rest});
    }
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
    const auto moves = tree_.rules.moves(state);
    if (moves.empty()) return kNever;
    const std::uint64_t nodes_before = table_.nodes();
    Best best{state.mover == attacker_, target};
    Children children;
    list_open_children(state, moves, best, children);

    MovePicker picker;
    for (int i = 0; i < children.count && !best.decides(); ++i) {
      const bool settled =
          worth_storing(target + 1) && best.settle(table_.range(children.addresses[i]));
      picker.add_if(!settled, i, children.ratings[i]);
    }
    for (bool first = true; !best.decides() && !picker.empty(); first = false) {
      if (target < share_below_ && !first)
        picker.defer([&](int i) { return table_.is_busy(children.addresses[i]); });
      const int i = picker.take_best();
      const int value =
          descend(tree_.after(state, children.moves[i]), children.addresses[i], target + 1);
      if (value == kAborted) return kAborted;
      best.offer(value);
    }
    if (worth_storing(target)) table_.record(address, target, best.value, nodes_before);
    return best.value;
  }

  // Settles the children that need no search, and lists the others until one decides the node.
  FOURFALL_INLINE void list_open_children(const State& state, const disc::MoveSet<Bits>& moves,
                                          Best& best, Children& children) const {
    moves.for_each([&](disc::Move move) {
      if (best.decides()) return;
      const State child = tree_.after(state, move);
      if (best.settle(static_range(tree_.rules, child, attacker_))) return;
      const int i = children.count++;
      children.moves[i] = move;
      children.ratings[i] = 0;
      if (!worth_storing(best.target + 1)) return;
      children.addresses[i] = address_of(child);
      table_.prefetch(children.addresses[i]);
      children.ratings[i] = ordering_.rate(tree_.rules, state, move, child, best.attacking);
    });
  }

  GameTree<R> tree_;
  Ordering<R> ordering_;
  int share_below_;
  int attacker_ = 0;
  TableAccess<Bucket> table_;
  HandOver hand_over_;
};

}  // namespace fourfall::general
