// One move of a disc game as people type it: 4, d, D1, pop4, p4, anvil4, pass.
#pragma once

#include <optional>
#include <string_view>

#include "games/disc/actions.hpp"

namespace fourfall::disc {

struct TypedMove {
  Choice choice;
  std::optional<int> row;  // from 0, if it was given
};

// Takes the move off the front of `word`, also when it throws.
TypedMove read_typed_move(std::string_view& word, int columns, bool zero_based);

}  // namespace fourfall::disc
