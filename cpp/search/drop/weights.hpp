// The weights that order moves, fitted by bench/tune_ordering.cpp to the number of nodes searched.
#pragma once

#include <array>
#include <cstdint>

namespace fourfall::drop {

enum Feature : std::uint8_t {
  kThreatsOnTopParity,  // threats that are neither playable now nor above one of the enemy's
  kThreatsOffTopParity,
  kThreatsOverLanding,
  kForcing,
  kStackedThreats,
  kLinesAgainstFollowUp,
  kReplies,
  kUnderOwnThreat,
  kTwoUnderOwnThreat,
  kTwoUnderEnemyThreat,
  kOnOwnDisc,
  kOnceSucceeded,
  kOnceFailed,
  kLinesThroughCell,
  kOffCentre,
  kHeight,
  kOnTopParity,
  kOnTopRow,
  kFeatures,
};

// A player who must win chooses differently from one who must hold, and the parity of the free
// cells decides which rows suit each.
inline constexpr int kRoles = 4;
using RoleWeights = std::array<int, kFeatures>;
using Weights = std::array<RoleWeights, kRoles>;

// clang-format off
inline constexpr Weights kWeights{{
    {81, 142, 142, 163, 137, -8, -54, -205, -19, 20, 4, 93, 14, 27, -49, 32, -28, 39},
    {94, 124, 114, 145, 29, -37, -53, -111, -24, -61, -7, 40, -23, 21, -38, 13, 21, 28},
    {224, 221, 110, 45, 98, 2, -53, -295, 97, 3, 30, 68, 28, 14, -5, 50, 63, -34},
    {201, 157, 83, 8, 137, -15, -56, -231, 127, -26, 43, 40, -17, 12, -9, 30, 75, -4},
}};
// clang-format on

}  // namespace fourfall::drop
