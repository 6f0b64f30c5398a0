#include "games/game.hpp"

#include "games/errors.hpp"

namespace fourfall {

void Game::play(int action) {
  if (action < 0 || action >= action_count()) {
    fail_move("actions run from 0 to " + std::to_string(action_count() - 1));
  }
  if (const auto end = outcome()) {
    const std::string result =
        end->winner == kNobody ? "a draw" : "player " + std::to_string(end->winner) + " has won";
    fail_move("the game is over (" + result + ")");
  }
  if (history_.size() >= kMaxGameMoves)
    fail_move("the game has reached the limit of 1,000,000 moves");
  const Step step = step_for(action);
  push(action);
  record(step);
}

Game::Step Game::step_for(int action) const {
  const int round =
      history_.empty() ? 1 : history_.back().round + (player() < history_.back().player ? 1 : 0);
  return {round, static_cast<std::int16_t>(action), static_cast<std::int8_t>(turn()),
          static_cast<std::int8_t>(player())};
}

void Game::play_chance_events() {
  while (seed_) {
    Random random(*seed_, history_.size());
    const auto event = chance_event(random);
    if (!event) return;
    play(*event);
  }
}

void Game::rewind(std::size_t length) {
  while (history_.size() > length) {
    pop();
    history_.pop_back();
  }
}

}  // namespace fourfall
