// Plain minimax over the rules alone, as the measure of the searches and their bounds.
#pragma once

#include <map>

#include "games/disc/rules.hpp"

namespace fourfall::checks {

// Pons's score of each position of a game with drops only.
class PlainScores {
 public:
  explicit PlainScores(const Variant& variant) : rules_(variant) {}

  int score(const disc::AnyState& state) {
    const int free = count_bits(rules_.geometry.cells & ~state.occupied());
    if (state.status == disc::Status::kLost) return -(free + 2) / 2;
    if (free == 0) return 0;
    if (const auto known = scores_.find(state); known != scores_.end()) return known->second;
    int best = -kMaxGridBits;
    const auto moves = rules_.moves(state);
    moves.for_each([&](disc::Move move) {
      if (rules_.after(state, move).status == disc::Status::kLost) best = (free + 1) / 2;
    });
    if (best < 0)
      moves.for_each(
          [&](disc::Move move) { best = std::max(best, -score(rules_.after(state, move))); });
    return scores_[state] = best;
  }

  // Every position that has been scored, but for finished ones.
  [[nodiscard]] const std::map<disc::AnyState, int>& all() const { return scores_; }

 private:
  disc::AnyRules rules_;
  std::map<disc::AnyState, int> scores_;
};

// Whether `player` can force a win within so many moves, in any disc game.
inline bool wins_within(const disc::AnyRules& rules, const disc::AnyState& state, int player,
                        int moves) {
  const auto legal = rules.moves(state);
  if (legal.empty() || moves == 0) return state.winner() == player;
  const bool attacking = state.mover == player;
  bool decided = false;
  legal.for_each([&](disc::Move move) {
    decided =
        decided || wins_within(rules, rules.after(state, move), player, moves - 1) == attacking;
  });
  return decided == attacking;
}

}  // namespace fourfall::checks
