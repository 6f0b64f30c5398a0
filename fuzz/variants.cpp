#include "harness.hpp"

void fuzz(std::string_view input) {
  const auto variant = std::make_shared<fourfall::Variant>(fourfall::Variant::parse(input));
  try {
    require(fourfall::Variant::parse(variant->name()) == *variant);
    const auto game = fourfall::new_game(variant);
    game->play(game->legal_actions().back());
    require(fourfall::new_game(variant, game->position())->position() == game->position());
  } catch (const fourfall::InputError&) {
    require(false);
  }
}
