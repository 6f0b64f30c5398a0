#include "search/network/value_network.hpp"

#include "board/dispatch.hpp"

namespace fourfall::network {

RowFinder::RowFinder(const Shape& shape, int stride) {
  // Cells further out than these share rows. Depths keep their parity.
  constexpr int kReach = 5;
  constexpr int kDepths = 10;
  constexpr int kMostInset = 5;
  const int strips = shape.strips ? 1 : 0;
  for (int column = -strips; column < shape.columns + strips; ++column) {
    const int across = kReach + std::clamp(column - (shape.columns / 2), -kReach, kReach);
    const int inset = std::min({column + 1, shape.columns - column, kMostInset});
    for (int row = 0; row < shape.rows; ++row) {
      const int below_top = shape.rows - 1 - row;
      const int depth = std::min(below_top, kDepths - 2 + (below_top % 2));
      slots_[((column + strips) * stride) + row] = {(across * kDepths) + depth,
                                                    (inset * kDepths) + std::min(row, kDepths - 1)};
    }
  }
}

ValueNetwork::ValueNetwork(const Shape& grid, std::string_view weights)
    : ValueNetwork(grid, with_geometry(grid, [](const auto& geometry) { return +geometry.stride; }),
                   weights) {}

ValueNetwork::ValueNetwork(const Shape& grid, int stride, std::string_view weights)
    : shape(grid), layers(kStoredRows, weights) {
  const RowFinder finder(grid, stride);
  const auto stored = std::exchange(layers.by_input, {});
  layers.by_input.reserve(std::size_t{2} * kValuePlanes * plane_size(grid));
  for (int plane = 0; plane < 2 * kValuePlanes; ++plane) {
    for (int bit = 0; bit < plane_size(grid); ++bit) {
      const auto [first, second] = finder.rows_of(plane / kValuePlanes, plane % kValuePlanes, bit);
      auto& sums = layers.by_input.emplace_back(stored[first]).values;
      for (int unit = 0; unit < kValueUnits; ++unit)
        sums[unit] = static_cast<std::int16_t>(sums[unit] + stored[second].values[unit]);
    }
  }
}

}  // namespace fourfall::network
