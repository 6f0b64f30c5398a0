// The rules of a disc game: those of Connect 4, as changed by the parts that its variant names.
#pragma once

#include <concepts>
#include <tuple>

#include "games/disc/pop.hpp"
#include "games/disc/registry.hpp"

namespace fourfall::disc {

// What a search requires of a game: its grid, traits and moves, the next state, and a state that
// packs into an exact key. All else that a search uses is an optional hook, which hints.hpp gives a
// default.
template <class R>
concept GameRules = requires(const R& rules, const typename R::State& state, Move move) {
  { rules.moves(state) } -> std::same_as<MoveSet<typename R::Bits>>;
  { rules.after(state, move) } -> std::same_as<typename R::State>;
  { state.packed() } -> std::same_as<Bits64>;
  { rules.traits } -> std::convertible_to<Traits>;
  { rules.geometry } -> std::convertible_to<typename R::Geometry>;
};

// The code of each of `Parts` is compiled in, and the variant switches some on. So one copy serves
// every combination.
template <class G, class List>
class Rules;

template <class G, class... Parts>
class Rules<G, PartList<Parts...>> {
 public:
  using Geometry = G;
  using Bits = typename G::Bits;
  using State = disc::State<Bits>;

  // Whether this copy is for one part that replaces the game, which is then always on.
  static constexpr bool kOwnFamily = (Parts::kOwnFamily && ...);

  explicit Rules(const Variant& variant)
      : geometry(variant.shape), traits(variant.traits), slots_{Slot<Parts>(variant)...} {
    each_part([&](const auto& part) {
      rule_changes_ += part.kTraits.make_a_drop_game() ? 0 : 1;
      if (part.kColumnField.width > 0) column_field_ = part.kColumnField;
    });
  }

  [[nodiscard]] FOURFALL_INLINE MoveSet<Bits> moves(const State& state) const {
    if (state.status != Status::kOpen) return {};
    MoveSet<Bits> moves{.drops = landing_cells(geometry, state.occupied())};
    each_part([&](const auto& part)
                  FOURFALL_INLINE_LAMBDA { part.edit_moves(*this, state, moves); });
    return moves;
  }

  // `move` must be legal.
  [[nodiscard]] FOURFALL_INLINE State after(State state, Move move) const {
    assert(moves(state).contains(move));
    if (!any_part([&](const auto& part)
                      FOURFALL_INLINE_LAMBDA { return part.play(*this, state, move); }))
      play_as_usual(state, move);
    assert(is_well_formed(geometry, state));
    return state;
  }

  // The status of a state that was not reached by a move. If both players have a line, the one who
  // moved last made theirs first.
  [[nodiscard]] FOURFALL_INLINE Status judge(const State& state) const {
    if (has_line(geometry, state.enemy)) return judged(state, Status::kLost);
    return judged(state, has_line(geometry, state.own) ? Status::kWon : Status::kOpen);
  }

  // Passes the turn, given the status that the lines alone give the next player.
  FOURFALL_INLINE void end_turn(State& state, Status by_lines) const {
    state.pass_turn();
    state.status = judged(state, by_lines);
  }

  [[nodiscard]] int column_of(Move move) const {
    return (move.bit - geometry.origin) / geometry.stride;
  }

  // The field that holds a column, which is empty in most games.
  [[nodiscard]] StateField column_field() const { return column_field_; }

  // How many of the parts that are on make this other than a drop game.
  [[nodiscard]] int rule_changes() const { return kOwnFamily ? 1 : rule_changes_; }

  // Calls `hook` with each part that is on, until it returns true.
  template <class Hook>
  FOURFALL_INLINE bool any_part(Hook hook) const {
    return (((kOwnFamily || std::get<Slot<Parts>>(slots_).on) &&
             hook(std::get<Slot<Parts>>(slots_).part)) ||
            ...);
  }

  template <class Hook>
  FOURFALL_INLINE void each_part(Hook hook) const {
    any_part([&](const auto& part) FOURFALL_INLINE_LAMBDA {
      hook(part);
      return false;
    });
  }

  G geometry;
  Traits traits;

 private:
  template <class P>
  struct Slot {
    explicit Slot(const Variant& variant) : on(variant.has(P::kName)) {
      if (on) part.configure(variant);
    }

    P part;
    bool on;
  };

  [[nodiscard]] FOURFALL_INLINE Status judged(const State& state, Status status) const {
    each_part([&](const auto& part) FOURFALL_INLINE_LAMBDA { status = part.judge(state, status); });
    return status;
  }

  FOURFALL_INLINE void play_as_usual(State& state, Move move) const {
    const Bits cell = single_bit<Bits>(move.bit);
    if (move.kind == Kind::kDrop) {
      state.own |= cell;
      end_turn(state, has_line(geometry, state.own) ? Status::kLost : Status::kOpen);
    } else if (move.kind == Kind::kPop) {
      pop_out(geometry, state, cell);
      state.pass_turn();
      state.status = judge(state);
    } else {
      state.end_turn(move.kind == Kind::kDraw ? Status::kDrawn : Status::kOpen);
    }
  }

  std::tuple<Slot<Parts>...> slots_;
  int rule_changes_ = 0;
  StateField column_field_;
};

// The rules of any variant, on any grid. Games use them; searches take faster ones from
// families.hpp.
using AnyRules = Rules<AnyGeometry, Registry>;
static_assert(GameRules<AnyRules>);

// The empty grid, with its strips.
template <GameRules R>
typename R::State start_state(const R& rules) {
  typename R::State state;
  rules.each_part([&](const auto& part) { part.start(rules, state); });
  return state;
}

inline AnyState start_state(const Variant& variant) { return start_state(AnyRules(variant)); }

// The mirror image of a state, which belongs to the variant whose rules are given.
template <GameRules R>
typename R::State mirror_image(const R& rules, typename R::State state) {
  const auto& geometry = rules.geometry;
  const auto strips = start_state(rules);
  state.own = mirrored(geometry, state.own & geometry.cells) | strips.discs_of(state.mover);
  state.enemy = mirrored(geometry, state.enemy & geometry.cells) | strips.discs_of(1 - state.mover);
  if (const int column = state.get(rules.column_field()); column != 0)
    state.set(rules.column_field(), geometry.columns + 1 - column);
  return state;
}

}  // namespace fourfall::disc
