// Quatro positions as text.
#pragma once

#include <string>
#include <string_view>

#include "games/quatro/rules.hpp"

namespace fourfall::quatro {

std::string write_position(const Rules& rules, const State& state);

// The state that the text describes, judged if nothing is pending. Throws a position error.
State read_position(const Rules& rules, std::string_view position);

}  // namespace fourfall::quatro
