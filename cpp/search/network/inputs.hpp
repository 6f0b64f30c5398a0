// What a network is told of a position, as the player to move sees it.
#pragma once

#include <array>

#include "games/disc/hints.hpp"

namespace fourfall::network {

// Each plane is a set of cells, but for the last, which is a set of facts about the whole position.
inline constexpr int kPlanes = 8;
inline constexpr int kFactsPlane = kPlanes - 1;

template <class Bits>
using Inputs = std::array<Bits, kPlanes>;

// The cells of the lines within `room` that lack no, at most one, and at most two of `discs`.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE std::array<Bits, 3> nearly_made_lines(const G& geometry, Bits discs, Bits room) {
  std::array<Bits, 3> cells{};
  for (const int step : line_steps(geometry)) {
    const auto starts = disc::starts_by_lack(geometry, discs, room, step);
    for (std::size_t lack = 0; lack < cells.size(); ++lack) {
      Bits run = starts[lack];
      for (int length = 1; length < connect_of(geometry); ++length) run |= run << step;
      cells[lack] |= run;
    }
  }
  return cells;
}

// The inputs for a game that is not over: each player's discs, the landing cells, each player's
// nearly made lines, and the facts, which include those of the parts.
template <bool LinesEndTheGame, class G, class Bits = typename G::Bits>
FOURFALL_INLINE Inputs<Bits> inputs_of_discs(const G& geometry, Bits own, Bits enemy,
                                             bool threatened, Bits64 parts_facts = 0) {
  const Bits empty = geometry.cells & ~(own | enemy);
  const Bits64 facts = parts_facts << 2U | (threatened ? 2U : 0U) | (count_bits(empty) & 1U);
  const auto lines = [&](Bits discs) FOURFALL_INLINE_LAMBDA {
    if constexpr (LinesEndTheGame) {
      const auto cells = nearly_made_lines(geometry, discs, discs | empty);
      return std::pair(cells[1] & empty, cells[2] & empty);
    } else {
      // Discs that are in the way of a line may leave.
      const auto cells = nearly_made_lines(geometry, discs, geometry.cells | discs);
      return std::pair(cells[0], cells[1] & ~discs);
    }
  };
  const auto [own_near, own_far] = lines(own);
  const auto [enemy_near, enemy_far] = lines(enemy);
  return {own,       enemy,      landing_cells(geometry, own | enemy),
          own_near,  own_far,    enemy_near,
          enemy_far, Bits{facts}};
}

template <disc::GameRules R, class Bits = typename R::Bits>
FOURFALL_INLINE Inputs<Bits> inputs_of(const R& rules, const typename R::State& state) {
  Bits64 facts = 0;
  rules.each_part([&](const auto& part) { facts |= part.network_facts(state); });
  return inputs_of_discs<!R::kOwnFamily>(rules.geometry, state.own, state.enemy,
                                         disc::is_threatened(rules, state), facts);
}

}  // namespace fourfall::network
