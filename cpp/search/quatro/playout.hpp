// Plays a dealt game of Quatro to its end. Each player decides from the grid and their own hand
// alone, so no playout credits anyone with knowing a hidden tile.
#pragma once

#include <limits>

#include "games/quatro/rules.hpp"
#include "games/quatro/tactics.hpp"

namespace fourfall::sampling {

inline constexpr int kNoWinner = -1;

// A playout whose every move is uniform among the legal ones. Returns the winner, from 0.
inline int random_playout(const quatro::Rules& rules, quatro::State state, Random& random) {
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

// A playout with a little tactics (a "heavy" playout). A player takes any win within the turn, or
// else tries a few turns at random and plays the one that leaves the fewest winning tiles.
class CarefulPlayout {
 public:
  CarefulPlayout(const quatro::Rules& rules, const quatro::State& state, Random& random)
      : rules_(rules),
        state_(state),
        random_(random),
        winners_(quatro::WinFinder::winning_tiles(rules.tiles, state.grid)) {}

  // Plays to the end, and returns the winner, from 0.
  int run() {
    while (state_.ending == quatro::Ending::kNone) {
      if (state_.chance_due()) {
        rules_.play(state_, rules_.chance_event(state_, random_));
      } else if ((rules_.playable(state_) & winners_) != 0) {
        return state_.player;
      } else {
        take_turn();
      }
    }
    return rules_.winner(state_).value_or(kNoWinner);
  }

 private:
  using Move = quatro::Move;

  static constexpr int kTries = 8;

  // A turn that was tried: the tiles that would win after it, and the risk that one is held.
  struct Trial {
    Move placement{};
    Move swap{};
    quatro::Tiles winners = 0;
    int danger = std::numeric_limits<int>::max();
  };

  // Plays a placement together with its swap, or else a discard or a pass.
  void take_turn() {
    assert(state_.step != quatro::Step::kSwap);
    const quatro::MoveList moves = rules_.moves(state_);
    // Without a placement the list starts with a discard, if there is one: a second chance.
    if (moves[0].type != Move::Type::kPlace)
      return rules_.play(state_, moves[random_.below(std::max(1, moves.size() - 1))]);
    const int placements = moves.size() - (state_.step == quatro::Step::kDrawn ? 1 : 0);
    Trial best;
    for (int tries = 0; tries < kTries && best.danger > 0; ++tries) {
      const Trial trial = try_turn(moves[random_.below(placements)]);
      if (trial.danger < best.danger) best = trial;
    }
    winners_ = best.winners;
    rules_.play(state_, best.placement);
    if (state_.step == quatro::Step::kSwap) rules_.play(state_, best.swap);
  }

  Trial try_turn(Move placement) {
    const quatro::TileSet& set = rules_.tiles;
    const quatro::TileSet::Kind& kind = set.kind(placement.kind);
    const quatro::Tiles hand = state_.hands[state_.player];
    const quatro::Tiles placed = lowest_bit(hand & kind.copies);
    Trial trial{placement};
    quatro::Grid grid = state_.grid;
    grid.place(set, placement.tray, lowest_index(placed));
    if (kind.tile.effect == quatro::Effect::kSwap) {
      trial.swap = quatro::kSwaps[random_.below(quatro::kSwapCount)];
      grid.swap_trays(trial.swap.tray, trial.swap.other_tray);
    }
    trial.winners = quatro::WinFinder::winning_tiles(set, grid);

    const quatro::Tiles unseen = state_.outside_grid() & ~hand;
    const int next_hand = kind.tile.effect == quatro::Effect::kMinus
                              ? 1
                              : state_.hand_size(rules_.next_player(state_));
    trial.danger = count_bits(trial.winners & unseen) * next_hand;
    // Of equally safe turns, one that leaves the mover a winning tile is better.
    if ((trial.winners & hand & ~placed) != 0) --trial.danger;

    return trial;
  }

  const quatro::Rules& rules_;
  quatro::State state_;
  Random& random_;
  quatro::Tiles winners_;  // the tiles that would win on the present grid
};

}  // namespace fourfall::sampling
