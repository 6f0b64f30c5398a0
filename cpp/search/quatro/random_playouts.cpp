#include "search/quatro/random_playouts.hpp"

namespace fourfall::sampling {
namespace {

constexpr int kNoWinner = -1;

// A playout whose every move is uniform among the legal ones. Returns the winner, from 0.
int random_playout(const quatro::Rules& rules, quatro::State state, Random& random) {
  while (state.ending == quatro::Ending::kNone) {
    if (state.chance_due()) {
      rules.play(state, rules.chance_event(state, random));
    } else {
      const quatro::MoveList moves = rules.moves(state);
      rules.play(state, moves[random.below(moves.size())]);
    }
  }
  return rules.winner(state).value_or(kNoWinner);
}

}  // namespace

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
