// Move ordering for the general search: central cells first, and then whatever the game prefers.
// It affects only the cost of a search, never its result.
#pragma once

#include <array>

#include "games/disc/hints.hpp"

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

  [[nodiscard]] FOURFALL_INLINE int rate(const R& rules, const State& state, disc::Move move,
                                         const State& child, bool attacking) const {
    return cell_ratings_[move.bit] + disc::rate_move(rules, state, move, child, attacking);
  }

 private:
  static constexpr int kOffCentre = 10;
  static constexpr int kOffMiddleRow = 3;

  std::array<int, kMaxGridBits> cell_ratings_{};
};

}  // namespace fourfall::general
