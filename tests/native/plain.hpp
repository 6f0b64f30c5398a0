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

// The value of every position that `start` can reach, by going over all of them until
// nothing changes: d for a win in d moves, -d for a loss in d, and 0 for a draw.
inline std::map<disc::AnyState, int> plain_values(const disc::AnyRules& rules,
                                                  const disc::AnyState& start) {
  std::map<disc::AnyState, int> values;
  for (std::vector open{start}; !open.empty();) {
    const disc::AnyState state = open.back();
    open.pop_back();
    if (rules.moves(state).empty() || !values.emplace(state, 0).second) continue;
    rules.moves(state).for_each([&](disc::Move move) { open.push_back(rules.after(state, move)); });
  }
  for (int distance = 1, found = 1; found > 0; ++distance) {
    found = 0;
    for (auto& [state, value] : values) {
      if (value != 0) continue;
      bool wins = false;
      bool loses = true;
      rules.moves(state).for_each([&, &from = state](disc::Move move) {
        const disc::AnyState child = rules.after(from, move);
        auto winner = child.winner();
        if (const int after = rules.moves(child).empty() ? 0 : values.at(child);
            after != 0 && std::abs(after) < distance)
          winner = after > 0 ? child.mover : 1 - child.mover;
        wins = wins || winner == from.mover;
        loses = loses && winner == 1 - from.mover;
      });
      if (wins || loses) value = wins ? distance : -distance;
      found += value != 0 ? 1 : 0;
    }
  }
  return values;
}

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
