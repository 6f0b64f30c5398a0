// Positions of disc games as text, and as arrays of cells.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "games/disc/rules.hpp"

namespace fourfall::disc {

std::string write_position(const Variant& variant, const AnyState& state);

// Both throw a position error, and judge the position that they read.
AnyState read_position(const Variant& variant, std::string_view position);

// For games with drops only. `cells` runs from the top row: 0 empty, 1 x, 2 o.
AnyState read_cells(const Variant& variant, std::span<const std::int8_t> cells);

void write_cells(const Shape& shape, const AnyState& state, std::span<std::int8_t> cells);

}  // namespace fourfall::disc
