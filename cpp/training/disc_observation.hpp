// What a player observes of a disc game.
#pragma once

#include <bit>
#include <cstring>
#include <optional>

#include "games/disc/rules.hpp"
#include "games/observation.hpp"

namespace fourfall::training {

inline ObservationLayout disc_layout(const Variant& variant) {
  const Shape& shape = variant.shape;
  ObservationLayout layout{{"discs", {2, shape.rows, shape.columns + (shape.strips ? 2 : 0)}, 1},
                           {"seat", {1}, 1},
                           {"waiting", {1}, 1}};
  const disc::AnyRules rules(variant);
  rules.each_part([&](const auto& part) { part.add_to_layout(rules, layout); });
  if (!variant.traits.play_always_ends) layout.push_back({"repeats", {1}, 2});
  return layout;
}

template <class G>
FOURFALL_INLINE void write_plane(const G& geometry, typename G::Bits discs, RowWriter& out) {
  if constexpr (G::kByteColumns && std::endian::native == std::endian::little) {
    for (int row = G::rows - 1; row >= 0; --row) {
      const Bits64 cells = (discs >> row) & G::bottom;  // already a byte for each column
      // A whole word is quicker to write. Its last byte is 0, and lies in the field that follows.
      std::memcpy(out.take(G::columns), &cells, sizeof cells);
    }
  } else {
    const int rows = geometry.rows;
    const int stride = geometry.stride;
    const int width = geometry.columns + (geometry.origin == 0 ? 0 : 2);
    std::int8_t* const bottom_left = out.take(rows * width) + ((rows - 1) * width);
    // Multiplying by this and shifting divides an index of a bit by the stride, exactly.
    const int reciprocal = ((1 << 16) / stride) + 1;
    for (; discs; discs = without_lowest(discs)) {
      const int bit = lowest_index(discs);
      const int column = (bit * reciprocal) >> 16;
      bottom_left[column - ((bit - (column * stride)) * width)] = 1;
    }
  }
}

// As `disc_layout` describes. Players count from 0. `repeats` is for games where states can repeat.
template <class G>
FOURFALL_INLINE void observe_discs(const disc::Rules<G, disc::Registry>& rules,
                                   const disc::State<typename G::Bits>& state,
                                   std::optional<int> repeats, int viewer, RowWriter out) {
  write_plane(rules.geometry, state.discs_of(viewer), out);
  write_plane(rules.geometry, state.discs_of(1 - viewer), out);
  out.number(viewer);
  out.number(viewer ^ state.mover);
  rules.each_part([&](const auto& part)
                      FOURFALL_INLINE_LAMBDA { part.observe(rules, state, viewer, out); });
  if (repeats) out.number(*repeats);
}

}  // namespace fourfall::training
