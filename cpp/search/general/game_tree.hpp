// The game as the general search sees it: the rules, the history of one game, and exact keys.
#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "board/keys.hpp"
#include "games/disc/position.hpp"
#include "games/disc/rules.hpp"

namespace fourfall::general {

// The exact identity of a position. `rest` holds the rule state, and above it the history's number.
template <class Bits>
struct Key {
  Bits discs;
  Bits64 rest;

  friend bool operator==(const Key&, const Key&) = default;
};

// Whether a position and its mirror image share a key, where their values are equal.
enum class Mirrors : std::uint8_t { kTogether, kApart };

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

  [[nodiscard]] FOURFALL_INLINE State after(const State& state, disc::Move move) const {
    State next = rules.after(state, move);
    if (depends_on_history(next) && next.status == disc::Status::kOpen && is_drawing(next))
      next.status = disc::Status::kDrawn;
    return next;
  }

  // A history is not symmetric, and neither is a rule state that names a column.
  [[nodiscard]] FOURFALL_INLINE Key<Bits> key_of(const State& state) const {
    const bool with_history = depends_on_history(state);
    const bool fold = symmetric_ && !with_history && state.get(rules.column_field()) == 0;
    return {discs_key(rules.geometry, state.own, state.occupied(), fold),
            state.packed() | (with_history ? history_tag_ : 0)};
  }

  // An open position with this key.
  [[nodiscard]] State state_of(Key<Bits> key) const {
    const disc::RuleState rule_state = disc::RuleState::unpacked(key.rest);
    const auto [own, occupied] = discs_of_key(rules.geometry, key.discs);
    return {rule_state, own | start_.discs_of(rule_state.mover),
            (own ^ occupied) | start_.discs_of(1 - rule_state.mover)};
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
