// Quatro positions as text.
#pragma once

#include <string>
#include <string_view>

#include "games/quatro/rules.hpp"

namespace fourfall::quatro {

std::string write_position(const Rules& rules, const State& state);

// Throws a position error, and judges the position if nothing is pending.
State read_position(const Rules& rules, std::string_view position);

}  // namespace fourfall::quatro
