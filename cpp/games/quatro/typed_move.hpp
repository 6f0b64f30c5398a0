// One Quatro move as text: R3s@4, swap2-6, discard:R3s, pass, +R3s or -R3s, in any letter case.
#pragma once

#include <string_view>

#include "games/quatro/actions.hpp"

namespace fourfall::quatro {

Move read_typed_move(const TileSet& set, std::string_view word, bool zero_based);

}  // namespace fourfall::quatro
