#include "harness.hpp"
#include "text/move_list.hpp"

void fuzz(std::string_view input) {
  const auto options = static_cast<unsigned char>(input.front());
  const auto variant = take_variant(input);
  const auto game = fourfall::new_game(variant);
  if ((options & 32U) != 0) game->set_seed(1);
  try {
    fourfall::play_moves(
        *game, input, {.zero_based = (options & 64U) != 0, .any_numbering = (options & 128U) != 0});
  } catch (const fourfall::InputError& error) {
    require(game->history().empty() && input.substr(error.offset).starts_with(error.token));
    return;
  }
  try {
    const auto again = fourfall::new_game(variant);
    fourfall::play_moves(*again, fourfall::joined_moves(*game, " "), {});
    require(again->position() == game->position() && game->view(2)->turn() == game->turn());
  } catch (const fourfall::InputError&) {
    require(false);
  }
}
