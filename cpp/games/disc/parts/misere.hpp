// Misere: a player who has a line loses.
#pragma once

#include "games/disc/part.hpp"
#include "games/disc/prospects.hpp"

namespace fourfall::disc {

struct Misere : Part {
  static constexpr std::string_view kName = "misere";

  // All but `line_wins`.
  static constexpr Traits kTraits{.discs_stay_put = true,
                                  .turns_alternate = true,
                                  .play_always_ends = true,
                                  .mirror_symmetric = true};

  static CatalogueEntry entry() {
    return {.description = "Misere: making a line loses", .combines_with = {"popout", "five"}};
  }

  [[nodiscard]] Status judge(const auto& /*state*/, Status by_lines) const {
    if (by_lines == Status::kOpen) return Status::kOpen;
    return by_lines == Status::kWon ? Status::kLost : Status::kWon;
  }

  // The nearer a player is to lines, the fewer cells they can afford to take.
  [[nodiscard]] int evaluate(const auto& rules, const auto& state) const {
    return -line_advantage(rules.geometry, state.own, state.enemy, /*zugzwang=*/false);
  }
};

}  // namespace fourfall::disc
