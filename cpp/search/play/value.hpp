// Values in the search for play, for the player to move. A guess is the log-odds of the points, in
// 256ths. Above every guess come the wins, each less one for every step on the way to it.
#pragma once

#include <cmath>

#include "search/network/layers.hpp"

namespace fourfall::play {

inline constexpr int kMaxSteps = 120;
inline constexpr int kWin = 30'000;       // a win whose last move the search has seen
inline constexpr int kFarWin = 29'000;    // one that a proof has shown, with the rest still to play
inline constexpr int kLeastWin = 28'000;  // far below any win's steps
inline constexpr int kGreatestGuess = 16 * network::kOne;

constexpr bool is_decided(int value) { return value >= kLeastWin || value <= -kLeastWin; }

// The value of a position, seen from one step before it. A negative count looks ahead.
constexpr int steps_earlier(int value, int steps) {
  if (!is_decided(value)) return value;
  return value > 0 ? value - steps : value + steps;
}

inline double points_of(int value) {
  return 1 / (1 + std::exp(-static_cast<double>(value) / network::kOne));
}

}  // namespace fourfall::play
