// Values the turns that are open to one player, from what that player can see.
#pragma once

#include <optional>

#include "games/quatro/rules.hpp"
#include "search/quatro/belief.hpp"
#include "search/quatro/value_network.hpp"

namespace fourfall::sampling {

using Beliefs = std::array<Belief, quatro::kMaxPlayers>;

// An afterstate's value, in two factors: the first is worked out, and the second is learned.
struct TurnValue {
  double safety = 0;   // the chance that the next player cannot win at once
  double if_safe = 0;  // the expected points in that case

  [[nodiscard]] double points() const { return safety * if_safe; }
};

// A placement with its swap, if it has one, or a pass.
struct Turn {
  quatro::Move move = quatro::Move::of(quatro::Move::Type::kPass);
  std::optional<quatro::Move> swap;
  TurnValue value;
};

// Visits the swaps, but only one of two empty trays, since those all leave the grid as it is.
template <class Visitor>
void for_each_distinct_swap(const quatro::Grid& grid, Visitor&& visit) {
  bool seen_empty = false;
  for (const quatro::Move swap : quatro::kSwaps) {
    const bool both_empty = grid.heights[swap.tray] + grid.heights[swap.other_tray] == 0;
    if (!both_empty || !std::exchange(seen_empty, true)) visit(swap);
  }
}

class TurnJudge {
 public:
  using Tiles = quatro::Tiles;
  using Move = quatro::Move;

  // Of the hands in `state`, only that of the player to move is read.
  TurnJudge(const quatro::Rules& rules, const ValueNetwork& network, const quatro::State& state,
            const Beliefs& beliefs)
      : rules_(rules),
        network_(network),
        state_(state),
        outside_(state.outside_grid()),
        hand_(state.hands[state.player]),
        next_(beliefs[rules.next_player(state)], state.hand_size(rules.next_player(state)),
              outside_ & ~hand_) {}

  // The value of leaving `grid`, which holds no line, and keeping `hand`. `ejected` has been pushed
  // out, and `minus` says that a minus 2 is due. A turn that cannot beat `floor` is worth nothing.
  [[nodiscard]] TurnValue value(const quatro::Grid& grid, Tiles hand, Tiles ejected, bool minus,
                                double floor = -1) const {
    const quatro::Winners winners = quatro::WinFinder::winners(rules_.tiles, grid);
    const Tiles dangers = winners.anywhere & outside_ & ~hand_;
    double safety = 1;
    if (dangers != 0) safety = minus ? next_.survivor_is_none_of(dangers) : next_.none_of(dangers);
    if (safety <= floor) return {};
    const Features found = features(grid, winners, hand, ejected, minus);
    return {safety, found.blocked() ? 0.5 : network_.value(found, rules_.players)};
  }

  [[nodiscard]] Features features(const quatro::Grid& grid, quatro::Winners winners, Tiles hand,
                                  Tiles ejected, bool minus) const {
    return {rules_.tiles,
            {grid, winners, hand, (outside_ & ~hand_) | ejected, next_.threats(),
             minus ? std::min(1, next_.size()) : next_.size(), rules_.players}};
  }

  // The turn of the greatest value, for a player who has no winning tile. It is a pass if no tile
  // fits. Swap tiles come last, when there is a value to prune them by.
  [[nodiscard]] Turn best_turn() const {
    Turn best{.value = {1, -1}};
    const quatro::MoveList moves = rules_.moves(state_);
    for (const Move move : moves) {
      if (move.type == Move::Type::kPass)
        keep_better({move, {}, value(state_.grid, hand_, 0, false)}, best);
      if (move.type == Move::Type::kPlace && !swaps(move)) try_placement(move, best);
    }
    for (const Move move : moves) {
      if (move.type == Move::Type::kPlace && swaps(move)) try_placement(move, best);
    }
    return best;
  }

 private:
  // Futility pruning: a placement's 21 swaps are tried only if it comes within this of the best
  // turn when it is valued as safe and unswapped. That passes over most of them.
  static constexpr double kSwapGain = 0.01;

  [[nodiscard]] bool swaps(Move move) const {
    return rules_.tiles.kind(move.kind).tile.effect == quatro::Effect::kSwap;
  }
  static void keep_better(const Turn& turn, Turn& best) {
    if (turn.value.points() > best.value.points()) best = turn;
  }

  void try_placement(Move move, Turn& best) const {
    const quatro::TileSet::Kind& kind = rules_.tiles.kind(move.kind);
    const Tiles placed = lowest_bit(hand_ & kind.copies);
    quatro::Grid grid = state_.grid;
    const Tiles ejected = grid.place(rules_.tiles, move.tray, lowest_index(placed));
    const auto consider = [&](std::optional<Move> swap) {
      const bool minus = kind.tile.effect == quatro::Effect::kMinus;
      keep_better({move, swap, value(grid, hand_ ^ placed, ejected, minus, best.value.points())},
                  best);
    };
    if (kind.tile.effect != quatro::Effect::kSwap) return consider({});
    if (value(grid, hand_ ^ placed, 0, false).if_safe + kSwapGain < best.value.points()) return;
    for_each_distinct_swap(grid, [&](Move swap) {
      grid.swap_trays(swap.tray, swap.other_tray);
      consider(swap);
      grid.swap_trays(swap.tray, swap.other_tray);
    });
  }

  const quatro::Rules& rules_;
  const ValueNetwork& network_;
  const quatro::State& state_;
  Tiles outside_;
  Tiles hand_;
  HandOdds next_;
};

}  // namespace fourfall::sampling
