// What the solver is given: as much of a game as its value depends on.
#pragma once

#include <memory>

#include "games/disc/position.hpp"
#include "games/game.hpp"

namespace fourfall {

// A position of any game. Equal positions of one variant have equal values.
struct Position {
  disc::Position discs;

  // Instead, in a game with hidden tiles: the whole game, since every move tells about them.
  std::shared_ptr<const Game> game{};

  friend bool operator==(const Position&, const Position&) = default;
};

// Throws a position error if the game cannot be evaluated as it stands.
void check_searchable(const Game& game);

// As `check_searchable`. The position does not change with the game.
Position position_of(const Game& game);

[[nodiscard]] bool is_legal(const Variant& variant, const Position& position, int action);

}  // namespace fourfall
