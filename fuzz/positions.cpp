#include "harness.hpp"

void fuzz(std::string_view input) {
  const auto variant = take_variant(input);
  const auto game = fourfall::new_game(variant, std::string(input));
  try {
    require(fourfall::new_game(variant, game->position())->position() == game->position());
    require(game->view(1)->turn() == game->turn());
    if (game->has_hidden_tiles()) return;
    require(game->outcome().has_value() == game->legal_actions().empty());
    for (const int action : game->legal_actions()) {
      game->play(action);
      require(game->outcome().has_value() == game->legal_actions().empty());
      game->rewind(0);
    }
  } catch (const fourfall::InputError&) {
    require(false);
  }
}
