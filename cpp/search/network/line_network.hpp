// The line network: for Connect 4 on 7x6, it guesses whether a move reaches a target, and how many
// nodes it takes to find out. It sees the discs in every line that can still be made, as an n-tuple
// network does. It steers the drop search and never decides a value.
#pragma once

#include "search/network/layers.hpp"

namespace fourfall::network {

inline constexpr int kLineUnits = 128;

// The meaning of each output. Costs are binary logarithms of nodes, so that errors are ratios.
enum LineOutput : std::uint8_t {
  kOddsOfSuccess,  // a binary logarithm too
  kCostOfSuccess,
  kCostOfFailure,
  kMargin,  // the score less the target; learning it sharpens the others
};
inline constexpr int kDoublingsPerOutput = 4;

struct LineNetwork {
  // Where each kind of input starts. search/drop/line_inputs.hpp says which are on.
  static constexpr int kDepths = 0;
  static constexpr int kTargets = kDepths + 64;
  static constexpr int kOwnThreats = kTargets + 64;
  static constexpr int kEnemyThreats = kOwnThreats + 64;
  static constexpr int kColumnTops = kEnemyThreats + 64;
  static constexpr int kOwnLines = kColumnTops + (7 * 64);
  static constexpr int kEnemyLines = kOwnLines + (64 * 16);
  static constexpr int kFeatureSizes = kEnemyLines + (64 * 16);
  static constexpr int kInputsPerPlayer = kFeatureSizes + (25 * 8);

  // Odd and even rows are worth different things to the two players, so each has its own inputs.
  static constexpr int kInputs = 2 * kInputsPerPlayer;

  LineNetwork(const Shape& grid, std::string_view weights) : shape(grid), layers(kInputs, weights) {
    if (grid != Shape{}) throw std::invalid_argument("a line network is for lines of four on 7x6");
  }

  Shape shape;
  Layers<kLineUnits> layers;
};

}  // namespace fourfall::network
