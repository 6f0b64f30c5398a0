#include "search/position.hpp"

#include "games/disc/game.hpp"
#include "search/sampling_search.hpp"

namespace fourfall {

void check_searchable(const Game& game) {
  if (!game.variant().is_disc_game()) check_advisable(game);
}

Position position_of(const Game& game) {
  check_searchable(game);
  if (!game.variant().is_disc_game()) return {{}, game.clone()};
  return {static_cast<const disc::Game&>(game).position_with_history()};
}

bool is_legal(const Variant& variant, const Position& position, int action) {
  if (position.game) return std::ranges::count(position.game->legal_actions(), action) != 0;
  const disc::AnyRules rules(variant);
  const disc::Actions actions(variant);
  const disc::AnyState& state = position.discs.state;
  return 0 <= action && action < actions.count() &&
         rules.moves(state).contains(
             disc::move_for(rules.geometry, state, actions.choice_at(action)));
}

}  // namespace fourfall
