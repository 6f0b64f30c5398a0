// Builds a winning strategy for a disc game: a move for each position that the winner can meet.
#pragma once

#include <functional>
#include <vector>

#include "games/disc/game.hpp"

namespace fourfall::strategy {

struct Line {
  disc::AnyState state;
  int action;
};

// Gives an action that keeps the mover's win. Under `quickest` it must win in the fewest moves.
using Advisor = std::function<int(const disc::AnyState& state, bool quickest)>;

// The strategy by which `winner`, from 0, wins from where `start` stands, leaving out its history.
// It has no cycle, and each line comes after one that leads to it. Past `most_lines` it throws a
// proof error. `check_in` is called often, and may end the work by throwing.
std::vector<Line> build(const disc::Game& start, int winner, const Advisor& advisor,
                        std::size_t most_lines, const std::function<void()>& check_in);

}  // namespace fourfall::strategy
