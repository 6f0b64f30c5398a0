// Which move to try first. It affects only the cost of a search, never its result.
#pragma once

#include <array>

#include "games/disc/rules.hpp"

namespace fourfall::general {

template <class G>
class Ordering {
 public:
  using Bits = typename G::Bits;
  using State = disc::State<Bits>;

  explicit Ordering(const G& geometry) {
    for (int column = 0; column < geometry.columns; ++column) {
      for (int row = 0; row < geometry.rows; ++row) {
        cell_ratings_[bit_index(geometry, column, row)] =
            -(kOffCentre * distance_from_centre(geometry.columns, column)) -
            (kOffMiddleRow * distance_from_centre(geometry.rows, row));
      }
    }
  }

  [[nodiscard]] FOURFALL_INLINE int rate(const disc::Rules<G>& rules, const State& state,
                                         disc::Move move, const State& child,
                                         bool attacking) const {
    const G& geometry = rules.geometry;
    const Bits discs = child.discs_of(state.mover);
    int rating = cell_ratings_[move.bit];
    if (rules.pop10) {
      return rating + (kKept * child.kept[state.mover]) +
             (kThreat * count_bits(disc::keepable(geometry, discs)));
    }
    const Bits made = threats(geometry, discs, child.occupied());
    const Bits landing = landing_cells(geometry, child.occupied());
    rating += (kThreat * count_bits(made)) +
              (kNearThreat * count_bits(made & (landing | (landing << 1))));
    // The defender gains time by popping, where the attacker mostly loses it.
    if (move.kind == disc::Kind::kPop) rating += attacking ? kAttackerPop : kDefenderPop;
    return rating + (child.follow_up_due() ? kFollowUp : 0);
  }

 private:
  static constexpr int kOffCentre = 10;
  static constexpr int kOffMiddleRow = 3;
  static constexpr int kThreat = 50;
  static constexpr int kNearThreat = 40;
  static constexpr int kAttackerPop = -100;
  static constexpr int kDefenderPop = -50;
  static constexpr int kFollowUp = 30;
  static constexpr int kKept = 300;

  std::array<int, kMaxGridBits> cell_ratings_{};
};

}  // namespace fourfall::general
