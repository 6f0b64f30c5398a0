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

}  // namespace fourfall::checks

int main() {  // NOLINT(bugprone-exception-escape): an exception is a failure too
  return fourfall::checks::check_games() + fourfall::checks::check_threads();
}
