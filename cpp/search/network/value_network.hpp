// A value network: it guesses the points of the player to move, for the search that gives advice
// and estimates, and to order the drop search's first moves. It never decides a value.
//
// Its stored weights name no grid, so one set can be trained on many grids and used on others. Each
// input is the sum of two stored rows, and these are added up once, for the grid in hand.
#pragma once

#include "search/network/accumulator.hpp"

namespace fourfall::network {

inline constexpr int kValueUnits = 128;

// The usual planes, and then each player's `claimable_lines`.
inline constexpr int kValuePlanes = kPlanes + 2;

// The last facts describe the rules, since one network serves many games.
inline constexpr Bits64 kEndlessPlayFact = Bits64{1} << 61;
inline constexpr Bits64 kLongLinesFact = Bits64{1} << 62;
inline constexpr Bits64 kShortLinesFact = Bits64{1} << 63;

// Each plane has three sets of rows. Two count a cell from the centre and the top, for an even and
// an odd number of empty cells: that is what decides who must play below a threat (zugzwang). The
// third counts it from the nearer side and the floor, and serves both.
inline constexpr int kRowsPerSet = 128;
inline constexpr int kStoredRows = 3 * kValuePlanes * kRowsPerSet;

// Finds the stored rows of each input of a grid whose columns are `stride` bits apart.
class RowFinder {
 public:
  RowFinder(const Shape& shape, int stride);

  [[nodiscard]] std::array<int, 2> rows_of(int parity, int plane, int bit) const {
    const auto [by_centre, by_side] = plane == kFactsPlane ? Slots{bit, bit} : slots_[bit];
    return {(((parity * kValuePlanes) + plane) * kRowsPerSet) + by_centre,
            (((2 * kValuePlanes) + plane) * kRowsPerSet) + by_side};
  }

 private:
  using Slots = std::pair<int, int>;
  std::array<Slots, kMaxGridBits> slots_{};
};

struct ValueNetwork {
  // For the geometry that the searches choose for this grid, or else for one of this `stride`.
  ValueNetwork(const Shape& grid, std::string_view weights);
  ValueNetwork(const Shape& grid, int stride, std::string_view weights);

  Shape shape;
  Layers<kValueUnits> layers;  // the inputs for an even number of empty cells, then for an odd one
};

// What a value network is told of a position.
template <class Bits>
struct ValueInputs {
  std::array<Bits, kValuePlanes> planes;
  int parity;  // of the number of empty cells
  int output;  // there is one for each quarter of the game
};

// The empty cells of the lines that `discs` have begun, and that need only cells of `claimable`.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE Bits claimable_lines(const G& geometry, Bits discs, Bits claimable) {
  Bits cells{};
  for (const int step : line_steps(geometry)) {
    Bits run =
        line_starts(geometry, discs | claimable, step) & ~line_starts(geometry, claimable, step);
    for (int length = 1; length < connect_of(geometry); ++length) run |= run << step;
    cells |= run;
  }
  return cells & claimable;
}

// Adds to the `usual` inputs, for a game in which play always ends.
template <bool LinesEndTheGame, class G, class Bits = typename G::Bits>
FOURFALL_INLINE ValueInputs<Bits> value_inputs_of_discs(const G& geometry, Bits own, Bits enemy,
                                                        const Inputs<Bits>& usual) {
  std::array<Bits, kValuePlanes> planes{};
  std::ranges::copy(usual, planes.begin());
  const Bits vacant = geometry.cells & ~(own | enemy);
  const int empty = count_bits(vacant);
  if constexpr (LinesEndTheGame) {
    // If the columns fill up with no more said, every other row comes to the mover.
    const Bits own_rows = empty % 2 != 0 ? geometry.top_parity : ~geometry.top_parity;
    planes[kPlanes] = claimable_lines(geometry, own, vacant & own_rows);
    planes[kPlanes + 1] = claimable_lines(geometry, enemy, vacant & ~own_rows);
  }
  planes[kFactsPlane] |= Bits{(connect_of(geometry) > 4 ? kLongLinesFact : 0) |
                              (connect_of(geometry) < 4 ? kShortLinesFact : 0)};
  return {planes, empty & 1, kOutputs * empty / ((geometry.columns * geometry.rows) + 1)};
}

template <disc::GameRules R, class Bits = typename R::Bits>
FOURFALL_INLINE ValueInputs<Bits> value_inputs_of(const R& rules, const typename R::State& state) {
  auto inputs = value_inputs_of_discs<!R::kOwnFamily>(rules.geometry, state.own, state.enemy,
                                                      inputs_of(rules, state));
  inputs.planes[kFactsPlane] |= Bits{rules.traits.play_always_ends ? 0 : kEndlessPlayFact};
  return inputs;
}

// Runs the network for one thread.
template <class Bits>
class ValueEvaluator {
 public:
  explicit ValueEvaluator(const ValueNetwork& network)
      : accumulators_{{of(network, 0), of(network, 1), of(network, 0), of(network, 1)}} {}

  // The log-odds of the mover's points, in 256ths. The game must not be over.
  template <disc::GameRules R>
  FOURFALL_NOINLINE int value_of(const R& rules, const typename R::State& state) {
    return value_of(value_inputs_of(rules, state), state.mover);
  }

  // The `mover`, 0 or 1, only keeps the two players' positions apart, which saves time.
  FOURFALL_INLINE int value_of(const ValueInputs<Bits>& inputs, int mover) {
    return accumulators_[(2 * mover) + inputs.parity].outputs_for(inputs.planes)[inputs.output];
  }

 private:
  static Accumulator<kValueUnits, kValuePlanes, Bits> of(const ValueNetwork& network, int parity) {
    const int size = plane_size(network.shape);
    return {network.layers, size, parity * kValuePlanes * size};
  }

  // By the player to move and the parity, each of which changes every input.
  std::array<Accumulator<kValueUnits, kValuePlanes, Bits>, 4> accumulators_;
};

}  // namespace fourfall::network
