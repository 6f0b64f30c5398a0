// How the exact search and the search for play share a limit when advice is wanted.
//
// The prover goes first, for most of the limit if a proof is within reach. Otherwise it stops
// early, and goes on only if a short look by the search for play finds the position clear. The
// search for play has whatever is left.
#pragma once

#include <bit>

#include "games/disc/position.hpp"
#include "games/variant.hpp"
#include "search/evaluation.hpp"

namespace fourfall::shares {

// Where each stage ends, as a share of the limit.
inline constexpr double kFirstProof = 0.3;
inline constexpr double kShortLook = 0.45;
inline constexpr double kClearMoves = 0.6;  // the second proofs, if only some moves get one
inline constexpr double kSecondProof = 0.8;
inline constexpr double kSecuringMove = 0.9;

inline constexpr std::uint64_t kMostNodesOfShortLook = 40'000;

// Without a limit, a guess is needed only where a proof is impossible, and nothing else would end
// it.
inline constexpr std::uint64_t kMostNodesWithoutLimit = 2'000'000;

// A stopped search still owes a sensible move, and may take this long over it.
inline constexpr Limit kGraceAfterStop{.seconds = 0.02, .nodes = 50'000};

// A guess so near to a win or a loss mostly has a small proof.
inline bool is_clear(double points) {
  constexpr double kDoubt = 0.05;
  return points < kDoubt || points > 1 - kDoubt;
}

// Whether the limit may be enough for a proof, whatever the value. The cost of one doubles with
// every cell and a half that is empty, and the drop search reaches further than the general one.
// Whoever asks for the result alone, or gives a very long limit, hopes for a proof anyway.
inline bool is_within_reach(const Variant& variant, const disc::Position& position,
                            const Request& request) {
  constexpr int kDoublingsOfLongLimit = 25;
  const double nodes_per_second = variant.is_drop_game() ? 1e7 : 1e6;
  const int easy_cells = variant.is_drop_game() ? 6 : 2;
  const double nodes = std::clamp(
      std::min(request.limit.seconds * nodes_per_second, static_cast<double>(request.limit.nodes)),
      0.0, 1e18);
  const auto doublings = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(nodes)));
  const int empty = count_bits(AnyGeometry(variant.shape).cells & ~position.state.occupied());
  return request.weak || doublings >= kDoublingsOfLongLimit ||
         (variant.traits.line_wins && 2 * (empty - easy_cells) <= 3 * doublings);
}

}  // namespace fourfall::shares
