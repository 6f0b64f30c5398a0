// PopOut: in place of a drop, a player may pop one of their own bottom discs.
#pragma once

#include "games/disc/part.hpp"
#include "games/disc/pop.hpp"

namespace fourfall::disc {

struct PopOut : Part {
  static constexpr std::string_view kName = "popout";
  static constexpr Traits kTraits{
      .turns_alternate = true, .line_wins = true, .mirror_symmetric = true};

  static CatalogueEntry entry() {
    return {.description = "PopOut: drop a disc, or pop one of your own",
            .options = {{.name = "full",
                         .help = "pop, or choice to allow a draw on a full grid",
                         .choices = {"pop", "choice"}}},
            .moves = {{Kind::kPop, "pop"}, {Kind::kDraw, "draw", /*only_with=*/"full"}}};
  }

  void configure(const Variant& variant) { draw_on_full_ = variant.option("full") != 0; }

  FOURFALL_INLINE void edit_moves(const auto& rules, const auto& state, auto& moves) const {
    moves.pops = state.own & rules.geometry.bottom;
    if (draw_on_full_ && !moves.drops) moves.kinds_without_column |= bit_of(Kind::kDraw);
  }

  FOURFALL_INLINE std::optional<bool> wins_at_once(const auto& rules, const auto& state,
                                                   const auto& moves) const {
    return pop_gives_line(rules.geometry, state.own, moves.pops & state.own);
  }

  // A full grid can force the defender to pop the attacker's line into place.
  [[nodiscard]] FOURFALL_INLINE int fewest_moves_to_win(const auto& rules, const auto& state,
                                                        int attacker) const {
    const auto empty = rules.geometry.cells & ~state.occupied();
    if (state.mover != attacker) return empty ? kNeverWins : 1;
    return without_lowest(empty) ? kNeverWins : 2;
  }

  // Each bottom disc is a move in hand.
  [[nodiscard]] int evaluate(const auto& rules, const auto& state) const {
    constexpr int kPopOption = 12;
    const auto bottom = rules.geometry.bottom;
    return kPopOption * (count_bits(state.own & bottom) - count_bits(state.enemy & bottom));
  }

 private:
  bool draw_on_full_ = false;
};

}  // namespace fourfall::disc
