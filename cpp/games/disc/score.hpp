// Scores of drop games, by Pascal Pons's convention. A win with a drop made while `free` cells are
// empty scores (free + 1) / 2, a draw 0, and a loss the opponent's win negated.
#pragma once

namespace fourfall::disc {

// The score of a player who makes `moves_before` other moves before the winning one, or 0 if the
// grid is full by then.
constexpr int win_score(int free, int moves_before = 0) {
  const int score = (free + 1 - (2 * moves_before)) / 2;
  return score > 0 ? score : 0;
}

// The range of the mover's score if the game is not decided within two moves.
constexpr int worst_open_score(int free) { return -win_score(free - 1, 1); }
constexpr int best_open_score(int free) { return win_score(free, 1); }

// The moves that both players make before a game with this score, which is not 0, is over.
constexpr int distance_of(int free, int score) {
  return score > 0 ? (2 * (win_score(free) - score)) + 1 : (2 * (win_score(free - 1) + score)) + 2;
}

}  // namespace fourfall::disc
