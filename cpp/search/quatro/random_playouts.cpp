#include "search/quatro/random_playouts.hpp"

#include "search/quatro/playout.hpp"

namespace fourfall::sampling {

std::vector<std::uint64_t> random_playouts(const quatro::Game& game, const Knowledge& knowledge,
                                           std::uint64_t count, Bits64 seed, NodeCounter& counter) {
  std::vector<std::uint64_t> wins(game.rules().players + 1);
  for (std::uint64_t playout = 0; playout < count && counter.step(); ++playout) {
    Random random(seed, playout);
    quatro::State state = game.state();
    knowledge.deal(state, random);
    ++wins[random_playout(game.rules(), state, random) - kNoWinner];
  }
  return wins;
}

}  // namespace fourfall::sampling
