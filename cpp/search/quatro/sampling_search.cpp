// Implements search/sampling_search.hpp for Quatro, the only game with hidden tiles.
#include "search/sampling_search.hpp"

#include "games/errors.hpp"
#include "search/count_sequences.hpp"
#include "search/quatro/advisor.hpp"

namespace fourfall {

void check_advisable(const Game& any_game) {
  const auto& game = static_cast<const quatro::Game&>(any_game);
  const quatro::State& state = game.state();
  if (state.chance_due())
    fail_position(
        game.hidden_players().empty()
            ? "a chance event is due, so there is no move to choose; play it, with +? for a tile "
              "that was not seen, or give a seed"
            : "a chance event is due, so there is no move to choose; give the tile that player " +
                  std::to_string(game.rules().hand_concerned(state) + 1) +
                  (state.step == quatro::Step::kMinus ? " lost, as in -R3s" : " drew, as in +R3s"));
  if (state.ending == quatro::Ending::kNone && state.hidden[state.player] > 0) {
    fail_position("the hand of player " + std::to_string(game.player()) +
                  ", who is to move, is hidden");
  }
}

std::unique_ptr<SamplingSearch> make_sampling_search(const Game& game, const Request& request) {
  return std::make_unique<sampling::Advisor>(game.view(game.player()), request);
}

std::uint64_t count_tile_sequences(const Game& game, int depth, NodeCounter& counter) {
  if (game.has_hidden_tiles())
    fail_position("its move sequences cannot be counted while tiles are hidden");
  const auto& tile_game = static_cast<const quatro::Game&>(game);
  return count_sequences(tile_game.rules(), tile_game.state(), depth, counter);
}

}  // namespace fourfall
