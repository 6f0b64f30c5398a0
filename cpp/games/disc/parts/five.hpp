// 5-in-a-Row: a strip of discs stands on each side of the grid. They lie outside the geometry's
// cells, so they count in lines and no move can touch them.
#pragma once

#include "games/disc/part.hpp"

namespace fourfall::disc {

struct Five : Part {
  static constexpr std::string_view kName = "five";
  static constexpr Traits kTraits = kEveryTrait;

  static CatalogueEntry entry() {
    return {.description = "5-in-a-Row: a strip of discs stands on each side",
            .aliases = {"5-in-a-row", "five-in-a-row"},
            .combines_with = {"popout"},
            .options = {{.name = "strips",
                         .help = "xo, ox, xx or oo: the strips' bottom discs",
                         .choices = {"xo", "ox", "xx", "oo"},
                         .mirrored = {1, 0, 2, 3}}},
            .shape = {.connect = 5, .strips = true}};
  }

  static void check_options(Variant& variant) {
    const std::string bottoms = *variant.option_text("strips");
    if (bottoms[0] != bottoms[1]) variant.traits.mirror_symmetric = false;
  }

  void configure(const Variant& variant) {
    const std::string bottoms = *variant.option_text("strips");
    lowest_row_of_x_ = {bottoms[0] == 'x' ? 0 : 1, bottoms[1] == 'x' ? 0 : 1};
  }

  void start(const auto& rules, auto& state) const {
    const auto& geometry = rules.geometry;
    for (int side = 0; side < 2; ++side) {
      for (int row = 0; row < geometry.rows; ++row) {
        (row % 2 == lowest_row_of_x_[side] ? state.own : state.enemy) |=
            cell_at(geometry, side == 0 ? -1 : geometry.columns, row);
      }
    }
  }

 private:
  std::array<int, 2> lowest_row_of_x_{};  // on the left and on the right
};

}  // namespace fourfall::disc
