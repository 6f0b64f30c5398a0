// The game as the general search sees it: the rules, the history of one game, and exact keys.
#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "board/keys.hpp"
#include "games/disc/hints.hpp"
#include "games/disc/position.hpp"
#include "search/table/buckets.hpp"
#include "search/watch.hpp"

namespace fourfall::general {

// The exact identity of a position. `rest` holds the rule state, and above it the history's number.
template <class Bits>
struct Key {
  Bits discs;
  Bits64 rest;

  friend bool operator==(const Key&, const Key&) = default;
};

template <disc::GameRules R>
using BucketFor = WideBucket<(sizeof(typename R::Bits) / sizeof(Bits64)) + 1>;

// Whether a position and its mirror image share a key, where their values are equal.
enum class Mirrors : std::uint8_t { kTogether, kApart };

// One edge of the tree. In the games of lines, a move and the same player's follow-up are one step,
// so that turns can be compared whole and their order does not matter.
struct Step {
  disc::Move first;
  disc::Move last;
  int moves;
};

template <disc::GameRules R>
class GameTree {
 public:
  using Bits = typename R::Bits;
  using State = disc::State<Bits>;

  // For a game without history.
  explicit GameTree(const Variant& variant, Mirrors mirrors = Mirrors::kTogether)
      : rules(variant),
        wide_(variant.shape),
        symmetric_(mirrors == Mirrors::kTogether && variant.traits.mirror_symmetric),
        one_way_fields_(variant.one_way_fields),
        start_(narrowed(disc::start_state(variant))) {}

  // Makes a move into one of the position's drawing states a draw. Values then hold for this
  // history alone, so its `number` goes into the keys; no other history may have the same.
  void set_history(const disc::Position& position, Bits64 number) {
    drawing_states_.clear();
    for (const disc::AnyState& state : position.drawing_states)
      drawing_states_.push_back(narrowed(state));
    std::sort(drawing_states_.begin(), drawing_states_.end());
    history_tag_ = number << kRuleStateBits;
  }

  [[nodiscard]] State narrowed(const disc::AnyState& state) const {
    return disc::convert_layout(wide_, rules.geometry, state);
  }

  [[nodiscard]] disc::AnyState widened(const State& state) const {
    return {{state},
            widen_layout(rules.geometry, wide_, state.own),
            widen_layout(rules.geometry, wide_, state.enemy)};
  }

  [[nodiscard]] FOURFALL_INLINE State after(const State& state, disc::Move move) const {
    State next = rules.after(state, move);
    if (depends_on_history(next) && next.status == disc::Status::kOpen && is_drawing(next))
      next.status = disc::Status::kDrawn;
    return next;
  }

  // As `after`, for all but the hottest code. The rest shares one copy of the rules, which saves
  // much of the time that the search takes to compile.
  [[nodiscard]] FOURFALL_NOINLINE State play(const State& state, disc::Move move) const {
    return after(state, move);
  }

  [[nodiscard]] State play(const State& state, Step step) const {
    const State next = play(state, step.first);
    return step.moves == 1 ? next : play(next, step.last);
  }

  // Calls `visit(step, child)` for each step that is not dominated, until it returns false. The
  // mover has no quick win.
  template <class Visitor>
  FOURFALL_INLINE void for_each_step(const State& state, disc::Waste waste, Visitor visit) const {
    if (depends_on_history(state)) waste = disc::Waste::kKeep;
    bool going = true;
    disc::useful_moves(rules, state).for_each([&](disc::Move first) FOURFALL_INLINE_LAMBDA {
      if (!going) return;
      const State next = after(state, first);
      if (R::kOwnFamily || next.mover != state.mover || rules.moves(next).empty()) {
        going = visit(Step{first, first, 1}, next);
        return;
      }
      disc::useful_follow_ups(rules, first, next, waste).for_each([&](disc::Move last) {
        going = going && visit(Step{first, last, 2}, play(next, last));
      });
    });
  }

  // Where the table keeps what is known of `attacker`'s wins.
  [[nodiscard]] FOURFALL_INLINE auto address_of(const Key<Bits>& key, int attacker) const {
    const Bits64 rest = (key.rest * 2) + attacker;
    if constexpr (std::is_same_v<Bits, Bits64>) {
      return BucketFor<R>::address_of({key.discs, rest});
    } else {
      return BucketFor<R>::address_of({key.discs.low, key.discs.high, rest});
    }
  }

  // A history is not symmetric, and neither is a rule state that names a column.
  [[nodiscard]] FOURFALL_INLINE Key<Bits> key_of(const State& state) const {
    const bool with_history = depends_on_history(state);
    const bool fold = symmetric_ && !with_history && state.get(rules.column_field()) == 0;
    return {discs_key(rules.geometry, state.own, state.occupied(), fold),
            state.packed() | (with_history ? history_tag_ : 0)};
  }

  // A hash that tells a state's histories apart within one game, where they only ever grow.
  [[nodiscard]] FOURFALL_INLINE Bits64 hash_with_history(const State& state) const {
    return depends_on_history(state) ? hash_combine(state.hash(), drawing_states_.size())
                                     : state.hash();
  }

  // An open position with this key.
  [[nodiscard]] State state_of(Key<Bits> key) const {
    const disc::RuleState rule_state = disc::RuleState::unpacked(key.rest);
    const auto [own, occupied] = discs_of_key(rules.geometry, key.discs);
    return {rule_state, own | start_.discs_of(rule_state.mover),
            (own ^ occupied) | start_.discs_of(1 - rule_state.mover)};
  }

  // Gives the watch what has been proven of `attacker`'s wins, if it was costly and holds in any
  // game, which it may not under this one's history.
  FOURFALL_NOINLINE void offer_fact(Watch& watch, const State& state, int attacker, int target,
                                    int value, std::uint64_t cost) const {
    if (watch.wants(cost) && !depends_on_history(state))
      watch.add(
          Fact::of(widened(state), static_cast<Fact::Subject>(attacker), target, value, cost));
  }

  R rules;

 private:
  static constexpr int kRuleStateBits = disc::kFieldBits + 1;

  // After a move that cannot be undone, no state of the history can come again.
  [[nodiscard]] FOURFALL_INLINE bool depends_on_history(const State& state) const {
    return !drawing_states_.empty() && state.same_stage(drawing_states_.front(), one_way_fields_);
  }

  [[nodiscard]] FOURFALL_NOINLINE bool is_drawing(const State& state) const {
    return std::binary_search(drawing_states_.begin(), drawing_states_.end(), state);
  }

  AnyGeometry wide_;
  bool symmetric_;
  std::uint32_t one_way_fields_;
  State start_;
  std::vector<State> drawing_states_;
  Bits64 history_tag_ = 0;
};

}  // namespace fourfall::general
