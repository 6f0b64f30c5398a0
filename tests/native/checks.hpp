// Checks of the core that run without Python: under the sanitizers, and on emulated processors.
#pragma once

#include <memory>
#include <string>

#include "games/new_game.hpp"

namespace fourfall::checks {

// Prints the verdict, and returns the count of failures: 0 or 1.
int report(const std::string& name, bool passed);

// Ends early if the game does.
std::unique_ptr<Game> random_game(const std::string& variant, int moves, Random& random);

// Each returns its count of failures.
int check_games();
int check_threads();

}  // namespace fourfall::checks
