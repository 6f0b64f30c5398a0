#include <iostream>

#include "checks.hpp"

namespace fourfall::checks {

int report(const std::string& name, bool passed) {
  std::cout << (passed ? "passed: " : "FAILED: ") << name << '\n' << std::flush;
  return passed ? 0 : 1;
}

std::unique_ptr<Game> random_game(const std::string& variant, int moves, Random& random) {
  auto game = new_game(std::make_shared<Variant>(Variant::parse(variant)));
  while (std::ssize(game->history()) < moves && !game->outcome()) {
    const auto actions = game->legal_actions();
    game->play(actions[random.below(static_cast<int>(actions.size()))]);
  }
  return game;
}

std::vector<Evaluation> evaluate(Solver& solver, std::span<const Game* const> games,
                                 const Request& request) {
  std::vector<std::vector<Evaluation>> found(games.size());
  const auto position = [&](std::size_t index) { return position_of(*games[index]); };
  const auto store = [&](std::size_t index, std::vector<Evaluation> each) {
    found[index] = std::move(each);
  };
  solver.evaluate({games.front()->variant(), games.size(), position}, request, {store});
  std::vector<Evaluation> all;
  for (const auto& each : found) all.insert(all.end(), each.begin(), each.end());
  return all;
}

Evaluation evaluation_of(const Game& game, const Request& request) {
  Solver solver(1, 1 << 20);
  return evaluate(solver, std::array{&game}, request).front();
}

}  // namespace fourfall::checks

int main() {  // NOLINT(bugprone-exception-escape): an exception is a failure too
  using namespace fourfall::checks;
  return check_lanes() + check_table() + check_bounds() + check_drop_search() +
         check_general_search() + check_network() + check_play_search() + check_games() +
         check_quatro_search() + check_threads();
}
