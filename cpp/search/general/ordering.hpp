// Move ordering for the general search: central cells first, and then whatever the game prefers.
// It affects only the cost of a search, never its result.
#pragma once

#include <array>

#include "search/general/game_tree.hpp"

namespace fourfall::general {

template <disc::GameRules R>
class Ordering {
 public:
  using Bits = typename R::Bits;
  using State = disc::State<Bits>;

  explicit Ordering(const typename R::Geometry& geometry) {
    for (int column = 0; column < geometry.columns; ++column) {
      for (int row = 0; row < geometry.rows; ++row) {
        cell_ratings_[bit_index(geometry, column, row)] =
            -(kOffCentre * distance_from_centre(geometry.columns, column)) -
            (kOffMiddleRow * distance_from_centre(geometry.rows, row));
      }
    }
  }

  [[nodiscard]] FOURFALL_INLINE int rate(const R& rules, const State& state, Step step,
                                         const State& child, bool attacking) const {
    const int rating =
        cell_ratings_[step.first.bit] + disc::rate_move(rules, state, step.first, child, attacking);
    const bool has_follow_ups = !R::kOwnFamily && !rules.traits.turns_alternate;
    return has_follow_ups ? rating + rate_turn(rules, state, step, child) : rating;
  }

  // Remembers the step as the killer for positions with as many discs.
  void note_cutoff(const State& state, Step step) {
    killers_[state.mover][count_bits(state.occupied())] = step;
  }

 private:
  // Where turns have follow-ups, a node has some hundred children, and a closer look pays.
  [[nodiscard]] FOURFALL_NOINLINE int rate_turn(const R& rules, const State& state, Step step,
                                                const State& child) const {
    constexpr int kPass = -300;
    constexpr int kKiller = 100;
    constexpr int kThreatens = 100;
    const Step& killer = killers_[state.mover][count_bits(state.occupied())];
    return (step.last.kind == disc::Kind::kPass ? kPass : 0) +
           (killer.first == step.first && killer.last == step.last ? kKiller : 0) +
           (disc::is_threatened(rules, child) ? kThreatens : 0) -
           (disc::advantage(rules, child) / 2);
  }

  static constexpr int kOffCentre = 10;
  static constexpr int kOffMiddleRow = 3;

  std::array<int, kMaxGridBits> cell_ratings_{};
  std::array<std::array<Step, kMaxGridBits + 1>, 2> killers_{};
};

}  // namespace fourfall::general
