// A rule that declares nothing: no trait and no shortcut. A player may turn the opponent's top disc
// of a column into their own, and then move again if that leaves them without a line. It breaks
// what every pruning rule assumes, so the solver is right only if it uses none of them.
#pragma once

#include "games/disc/part.hpp"

namespace fourfall::disc {

struct Extra : Part {
  static constexpr std::string_view kName = "flip";
  static constexpr Kind kFlip{6};
  static constexpr StateField kJustFlipped{20, 1};
  static constexpr std::uint32_t kFields = kJustFlipped.mask();

  static CatalogueEntry entry() {
    return {.description = "For the checks",
            .combines_with = {"popout", "misere"},
            .moves = {{kFlip, "flip"}}};
  }

  // Only the first column can be flipped, so mirror images differ.
  void edit_moves(const auto& rules, const auto& state, auto& moves) const {
    if (state.get(kJustFlipped) != 0) return;
    moves.other_cells = moves.drops & (state.enemy << 1) & column_cells(rules.geometry, 0);
    moves.kinds_on_other_cells = bit_of(kFlip);
  }

  template <class Bits>
  bool play(const auto& rules, State<Bits>& state, Move move) const {
    state.set(kJustFlipped, move.kind == kFlip ? 1 : 0);
    if (move.kind != kFlip) return false;
    state.own ^= single_bit<Bits>(move.bit - 1);
    state.enemy ^= single_bit<Bits>(move.bit - 1);
    if (has_line(rules.geometry, state.own)) rules.end_turn(state, Status::kLost);
    return true;
  }
};

}  // namespace fourfall::disc
