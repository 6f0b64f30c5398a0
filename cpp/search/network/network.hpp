// A proof cost network (after Wu and others, 2022): for one game on one grid, it guesses how large
// the proofs of a position would be. It steers the searches and never decides a value.
//
// It has two hidden layers, in integers so that every processor gets the same guesses.
// networks/proof_cost/ trains it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "board/geometry.hpp"
#include "search/network/inputs.hpp"
#include "search/network/rows.hpp"

namespace fourfall::network {

inline constexpr int kFirstUnits = 64;
inline constexpr int kSecondUnits = 16;

// What a proof can show of a position. There is an output for each.
enum Claim : std::uint8_t { kMoverWins, kMoverDoesNotWin, kOtherWins, kOtherDoesNotWin, kClaims };

// The same claim, once the turn has passed.
constexpr Claim after_turn(Claim claim) { return static_cast<Claim>(claim ^ 2U); }

// A unit's value counts in 256ths, as does a cost, which is the binary logarithm of a proof's size.
// A claim that is false has the greatest cost.
inline constexpr int kOne = 256;
inline constexpr int kGreatestCost = 32 * kOne;
inline constexpr int kCostPerOutput = 8;

// The weights after the first layer count in 512ths. These limits keep every sum within 32 bits.
inline constexpr int kWeightShift = 9;
inline constexpr int kLargestWeight = 2047;
inline constexpr int kLargestUnit = 4095;

// The inputs of each plane: one for each bit of a bitboard of this shape.
constexpr int plane_size(const Shape& shape) { return shape.bit_count() <= 64 ? 64 : 128; }

struct Network {
  // From every weight as 16 bits, low byte first, in the order of the members below. Throws
  // std::invalid_argument if their number is wrong for the shape, or one is out of range.
  Network(const Shape& grid, std::string_view weights);

  static constexpr std::size_t weight_count(const Shape& grid) {
    return (((kPlanes * plane_size(grid)) + 1 + kSecondUnits) * kFirstUnits) +
           ((1 + kClaims) * kSecondUnits) + kClaims;
  }

  Shape shape;
  std::vector<Row<kFirstUnits>> by_input;
  Row<kFirstUnits> first_bias{};
  std::array<Row<kFirstUnits>, kSecondUnits> second{};
  Row<kSecondUnits> second_bias{};
  std::array<Row<kSecondUnits>, kClaims> outputs{};
  Row<kClaims> output_bias{};
};

}  // namespace fourfall::network
