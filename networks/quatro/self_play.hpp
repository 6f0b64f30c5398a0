// Plays the network against itself, and turns each game into samples by TD(lambda).
#pragma once

#include <vector>

#include "learner.hpp"
#include "search/quatro/playout.hpp"

namespace fourfall::sampling {

// One turn of a game.
struct Played {
  int player;
  Features features;
  TurnValue value;
};

// A placement at random, with a random swap, or else the pass.
inline Turn random_turn(const quatro::Rules& rules, const quatro::State& state, Random& random) {
  const quatro::MoveList moves = rules.moves(state);
  const quatro::Move move = moves[random.below(moves.size())];
  if (move.type != quatro::Move::Type::kPlace) return {};
  if (rules.tiles.kind(move.kind).tile.effect != quatro::Effect::kSwap) return {move};
  return {move, quatro::kSwaps[random.below(quatro::kSwapCount)]};
}

inline Played describe(const quatro::Rules& rules, const Playout& playout, const Turn& turn) {
  const quatro::State& before = playout.state();
  quatro::State after = rules.after(before, turn.move);
  if (turn.swap) rules.play(after, *turn.swap);
  const Features features = playout.judge().features(
      after.grid, quatro::WinFinder::winners(rules.tiles, after.grid), after.hands[before.player],
      after.bag & ~before.bag, after.step == quatro::Step::kMinus);
  return {before.player, features, turn.value};
}

// Adds one player's samples, from the last turn to the first. A turn's target is the value of the
// player's next turn, corrected by a share of that one's own error. Whether that turn was safe is
// taken from the game, since errors in the odds of it would add up over the turns.
inline void add_samples(const std::vector<Played>& turns, const Playout& end, int player,
                        int players, std::vector<Sample>& samples) {
  constexpr double kLambda = 0.5;
  double target = end.points_of(player);
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    if (turn->player != player) continue;
    const bool safe = turn != turns.rbegin() || !end.mover_wins();
    if (safe) samples.push_back({turn->features, players, static_cast<float>(target)});
    target = safe ? turn->value.if_safe + (kLambda * (target - turn->value.if_safe)) : 0;
  }
}

// Plays one game. In half of them one turn is random, so that the network also meets the positions
// after poor moves. The turns before that one give no samples, since it spoils their targets.
inline void play_game(const quatro::Rules& rules, const ValueNetwork& network, Random& random,
                      std::vector<Sample>& samples) {
  constexpr int kLatestRandomTurn = 16;
  const int random_at = random.below(2) == 0 ? random.below(kLatestRandomTurn) : -1;
  Playout playout(rules, network, rules.start(), {}, random);
  std::vector<Played> turns;
  for (int number = 0; !playout.is_over(); ++number) {
    const bool explores = number == random_at;
    const Turn turn =
        explores ? random_turn(rules, playout.state(), random) : playout.judge().best_turn();
    if (explores) turns.clear();
    turns.push_back(describe(rules, playout, turn));
    playout.play(turn);
    playout.discard_if_stuck();
  }
  for (int player = 0; player < rules.players; ++player)
    add_samples(turns, playout, player, rules.players, samples);
}

}  // namespace fourfall::sampling
