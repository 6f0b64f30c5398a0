// Plays on a dealt game of Quatro. Each player takes any win, and else the turn that the value
// network likes best. They decide from the grid, their own hand and what they have watched the
// others do, so no playout credits anyone with knowing a hidden tile.
#pragma once

#include "search/quatro/knowledge.hpp"
#include "search/quatro/turn_judge.hpp"

namespace fourfall::sampling {

class Playout {
 public:
  using Move = quatro::Move;

  // `state` has no hidden tiles, and is not between a swap tile and its swap.
  Playout(const quatro::Rules& rules, const ValueNetwork& network, const quatro::State& state,
          const Beliefs& beliefs, Random& random)
      : rules_(rules), network_(network), state_(state), beliefs_(beliefs), random_(random) {
    winners_ = winners_on(rules.tiles, state.grid);
    play_chance_events();
  }

  [[nodiscard]] const quatro::State& state() const { return state_; }
  [[nodiscard]] TurnJudge judge() const { return {rules_, network_, state_, beliefs_}; }

  // Whether the player to move can win within this turn.
  [[nodiscard]] bool mover_wins() const {
    return state_.ending == quatro::Ending::kNone && (rules_.playable(state_) & winners_) != 0;
  }
  [[nodiscard]] bool is_over() const {
    return state_.ending != quatro::Ending::kNone || mover_wins();
  }

  // A player's points once the playout is over. Nobody plays a win out, so an ending is a draw.
  [[nodiscard]] double points_of(int player) const {
    if (!mover_wins()) return 0.5;
    return state_.player == player ? 1 : 0;
  }

  // Exchanges a tile if none fits, as that is a second chance. Plain tiles go first.
  void discard_if_stuck() {
    const quatro::Tiles hand = state_.hands[state_.player];
    if (is_over() || state_.step != quatro::Step::kChoice || hand == 0 ||
        (hand & quatro::fitting_anywhere(rules_.tiles, state_.grid)) != 0)
      return;
    const quatro::Tiles plain = hand & rules_.tiles.with_effect(quatro::Effect::kNone);
    const int tile = lowest_index(plain != 0 ? plain : hand);
    rules_.play(state_, Move::of(Move::Type::kDiscard, rules_.tiles.kind_of(tile)));
    play_chance_events();
  }

  // Plays a turn that does not win, and the chance events after it.
  void play(const Turn& turn) {
    Belief& belief = beliefs_[state_.player];
    belief.rule_out(winners_);
    if (turn.move.type == Move::Type::kPlace)
      belief.replace(rules_.tiles.kind(turn.move.kind).copies, state_.hand_size(state_.player));
    rules_.play(state_, turn.move);
    if (turn.swap) rules_.play(state_, *turn.swap);
    belief.threats = winners_ = quatro::WinFinder::winning_tiles(rules_.tiles, state_.grid);
    play_chance_events();
  }

  // A truncated playout: plays until `player` has come to move `rounds` times, and returns the
  // value of that player's best turn there, or the points if the game ends sooner.
  double run(int player, int rounds) {
    for (discard_if_stuck(); !is_over(); discard_if_stuck()) {
      const Turn turn = judge().best_turn();
      if (state_.player == player && --rounds == 0) return turn.value.points();
      play(turn);
    }
    return points_of(player);
  }

 private:
  void play_chance_events() {
    while (state_.chance_due()) rules_.play(state_, rules_.chance_event(state_, random_));
  }

  const quatro::Rules& rules_;
  const ValueNetwork& network_;
  quatro::State state_;
  Beliefs beliefs_;
  Random& random_;
  quatro::Tiles winners_ = 0;  // the tiles that would win on the present grid
};

}  // namespace fourfall::sampling
