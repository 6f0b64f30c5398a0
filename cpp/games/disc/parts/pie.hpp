// The pie rule: in place of the second move of the game, o may take x's first disc over.
#pragma once

#include "games/disc/part.hpp"

namespace fourfall::disc {

struct Pie : Part {
  static constexpr std::string_view kName = "pie";
  static constexpr Traits kTraits{.turns_alternate = true,
                                  .line_wins = true,
                                  .play_always_ends = true,
                                  .mirror_symmetric = true};
  static constexpr Kind kSteal{9};

  static CatalogueEntry entry() {
    return {.description = "Connect 4 with the pie rule: o may steal x's first disc",
            .moves = {{kSteal, "steal"}},
            .drop_search_share = 0.97};
  }

  static bool can_steal(const auto& state) {
    return state.mover == 1 && !state.own && state.enemy && !without_lowest(state.enemy);
  }

  FOURFALL_INLINE void edit_moves(const auto& /*rules*/, const auto& state, auto& moves) const {
    if (can_steal(state)) moves.kinds_without_column |= bit_of(kSteal);
  }

  FOURFALL_INLINE bool play(const auto& /*rules*/, auto& state, Move move) const {
    if (move.kind != kSteal) return false;
    std::swap(state.own, state.enemy);
    state.pass_turn();
    return true;
  }

  static std::optional<std::string> why_illegal(const AnyGeometry& /*geometry*/,
                                                const AnyState& /*state*/, Move move) {
    if (move.kind != kSteal) return std::nullopt;
    return "only o can steal, and only while the grid holds just one disc, which is x's";
  }

  [[nodiscard]] bool is_spent(const auto& /*rules*/, const auto& state) const {
    return state.occupied() && !can_steal(state);
  }
};

}  // namespace fourfall::disc
