// Which child to try first. It affects only the cost of a search, never its result.
#pragma once

#include <array>
#include <cstdint>

#include "search/drop/children.hpp"
#include "search/drop/weights.hpp"

namespace fourfall::drop {

template <class G>
class Ordering {
 public:
  using Bits = typename G::Bits;

  Ordering(const G& geometry, const Weights& weights) : weights_(weights) {
    for (int column = 0; column < geometry.columns; ++column) {
      for (int row = 0; row < geometry.rows; ++row) {
        for (int role = 0; role < kRoles; ++role) {
          cell_ratings_[role][bit_index(geometry, column, row)] =
              rate_cell(geometry, weights[role], column, row);
        }
      }
    }
  }

  static int role_of(int free, int target) { return (free % 2) + (target > 0 ? 2 : 0); }

  [[nodiscard]] FOURFALL_INLINE int rate(const G& geometry, const Node<Bits>& node,
                                         const Children<G>& children, int index, int role) const {
    const auto& weight = weights_[role];
    const Bits move = children.move[index];
    const Bits landing = landing_cells(geometry, node.occupied | move);
    const Bits made = children.threats[index];
    const Bits lasting = made & up_to_lowest(geometry, node.enemy_threats) & ~landing;
    const auto has = [](Bits bits) { return bits ? 1 : 0; };
    return cell_ratings_[role][lowest_index(move)] +
           (weight[kThreatsOnTopParity] * count_bits(lasting & geometry.top_parity)) +
           (weight[kThreatsOffTopParity] * count_bits(lasting & ~geometry.top_parity)) +
           (weight[kThreatsOverLanding] * count_bits(made & (landing << 1))) +
           (weight[kForcing] * has(made & landing)) +
           (weight[kStackedThreats] * has(made & (made >> 1))) +
           (weight[kLinesAgainstFollowUp] * count_bits(children.leader_lines[index])) +
           (weight[kReplies] * count_bits(children.replies[index])) +
           (weight[kUnderOwnThreat] * has((move << 1) & node.own_threats)) +
           (weight[kTwoUnderOwnThreat] * has((move << 2) & node.own_threats)) +
           (weight[kTwoUnderEnemyThreat] * has((move << 2) & node.enemy_threats)) +
           (weight[kOnOwnDisc] * has((move >> 1) & node.own));
  }

  // An earlier search of the child, with another target, hints at how this one will end.
  [[nodiscard]] FOURFALL_INLINE int rate_history(bool succeeded, bool failed, int role) const {
    return (succeeded ? weights_[role][kOnceSucceeded] : 0) +
           (failed ? weights_[role][kOnceFailed] : 0);
  }

 private:
  static int rate_cell(const G& geometry, const RoleWeights& weight, int column, int row) {
    const Bits cell = cell_at(geometry, column, row);
    int lines = 0;
    for (const int step : line_steps(geometry)) {
      Bits reach = cell;
      for (int length = 1; length < connect_of(geometry); ++length) reach |= reach >> step;
      lines += count_bits(line_starts(geometry, geometry.cells, step) & reach);
    }
    return (weight[kLinesThroughCell] * lines) +
           (weight[kOffCentre] * distance_from_centre(geometry.columns, column) / 2) +
           (weight[kHeight] * row / 2) + (cell & geometry.top_parity ? weight[kOnTopParity] : 0) +
           (row == geometry.rows - 1 ? weight[kOnTopRow] : 0);
  }

  Weights weights_;
  std::array<std::array<int, kMaxGridBits>, kRoles> cell_ratings_{};
};

}  // namespace fourfall::drop
