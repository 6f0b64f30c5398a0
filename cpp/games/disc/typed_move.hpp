// One move of a disc game as people type it: 4, d, D1, pop4, p4, anvil4, pass.
#pragma once

#include <optional>
#include <string_view>

#include "games/disc/actions.hpp"

namespace fourfall::disc {

struct TypedMove {
  Choice choice;
  std::optional<int> row;   // from 0, if it was given
  std::string_view word{};  // that of its kind, which may be another game's
};

// Takes the move off the front of `word`, also when it throws.
TypedMove read_typed_move(std::string_view& word, int columns, bool zero_based);

// Whether `word`, in lower case, is a whole move of some game, such as "pass".
bool is_move_without_column(std::string_view word);

}  // namespace fourfall::disc
