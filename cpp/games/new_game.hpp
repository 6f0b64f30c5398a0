// Starts a game of any variant.
#pragma once

#include "games/disc/game.hpp"
#include "games/quatro/game.hpp"

namespace fourfall {

inline std::unique_ptr<Game> new_game(const std::shared_ptr<const Variant>& variant,
                                      const std::optional<std::string>& position = std::nullopt) {
  if (variant->quatro) return std::make_unique<quatro::Game>(variant, position);
  return std::make_unique<disc::Game>(variant, position);
}

}  // namespace fourfall
