// The rules of every disc game, composed from the parts that its variant switches on. The strips of
// five need no part of their own: they are discs that lie outside the geometry's cells.
#pragma once

#include "board/lines.hpp"
#include "games/disc/collect.hpp"
#include "games/disc/pop.hpp"
#include "games/disc/power.hpp"
#include "games/variant.hpp"

namespace fourfall::disc {

template <class G>
class Rules {
 public:
  using Geometry = G;
  using Bits = typename G::Bits;
  using State = disc::State<Bits>;
  using Move = disc::Move;

  explicit Rules(const Variant& variant)
      : geometry(variant.shape),
        popout(variant.popout),
        powerup(variant.powerup),
        pop10(variant.pop10),
        draw_on_full(variant.draw_on_full),
        target(variant.target) {}

  [[nodiscard]] FOURFALL_INLINE MoveSet<Bits> moves(const State& state) const {
    if (state.status != Status::kOpen) return {};
    if (pop10) return collect_moves(geometry, state);
    if (state.follow_up_due()) return follow_up_moves(geometry, state);
    MoveSet<Bits> moves{.drops = landing_cells(geometry, state.occupied())};
    if (popout) {
      moves.pops = state.own & geometry.bottom;
      moves.draw = draw_on_full && !moves.drops;
    }
    if (powerup) add_power_moves(geometry, state, moves);
    return moves;
  }

  // `move` must be legal.
  [[nodiscard]] FOURFALL_INLINE State after(State state, Move move) const {
    const Bits cell = single_bit<Bits>(move.bit);
    if (pop10) {
      play_collect(geometry, target, state, move);
    } else if (move.kind == Kind::kDrop) {
      state.own |= cell;
      state.finish(has_line(geometry, state.own) ? Status::kLost : Status::kOpen);
    } else if (move.kind == Kind::kPop) {
      pop_out(geometry, state, cell);
      state.pass_turn();
      state.status = judge_lines(state);
    } else if (move.kind >= Kind::kPass) {
      state.finish(move.kind == Kind::kDraw ? Status::kDrawn : Status::kOpen);
    } else {
      const bool follow_up = drop_power(geometry, state, move.kind, cell);
      const bool won = has_line(geometry, state.own);
      if (follow_up && !won) {
        state.pending = move.kind;
      } else {
        state.finish(won ? Status::kLost : Status::kOpen);
      }
    }
    return state;
  }

  // When both players have a line, the one who moved last has won.
  [[nodiscard]] FOURFALL_INLINE Status judge_lines(const State& state) const {
    if (has_line(geometry, state.enemy)) return Status::kLost;
    return has_line(geometry, state.own) ? Status::kWon : Status::kOpen;
  }

  [[nodiscard]] int column_of(Move move) const {
    return (move.bit - geometry.origin) / geometry.stride;
  }

  G geometry;
  bool popout;
  bool powerup;
  bool pop10;
  bool draw_on_full;
  int target;
};

using AnyRules = Rules<AnyGeometry>;

// The empty grid, with its strips.
inline AnyState start_state(const Variant& variant) {
  AnyState state;
  if (variant.powerup) state.powers = {kAllPowers, kAllPowers};
  state.filling = variant.pop10;
  if (variant.shape.strips) {
    const AnyGeometry geometry(variant.shape);
    for (int side = 0; side < 2; ++side) {
      for (int row = 0; row < geometry.rows; ++row) {
        const bool is_x = (variant.strip_bottoms[side] + row) % 2 == 0;
        (is_x ? state.own : state.enemy) |=
            cell_at(geometry, side == 0 ? -1 : geometry.columns, row);
      }
    }
  }
  return state;
}

}  // namespace fourfall::disc
