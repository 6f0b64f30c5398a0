// Checks of the core that run without Python: under the sanitizers, and on emulated processors.
#pragma once

#include <memory>
#include <string>

#include "games/new_game.hpp"
#include "search/solver.hpp"

namespace fourfall::checks {

// Prints the verdict, and returns the count of failures: 0 or 1.
int report(const std::string& name, bool passed);

// Ends early if the game does.
std::unique_ptr<Game> random_game(const std::string& variant, int moves, Random& random);

// The solver's evaluations of games of one variant, all in one list and in order.
std::vector<Evaluation> evaluate(Solver& solver, std::span<const Game* const> games,
                                 const Request& request = {});

// The first evaluation of one game, by a new solver with one thread.
Evaluation evaluation_of(const Game& game, const Request& request = {});

// Networks with random weights, whose advice is as bad as any can be.
std::shared_ptr<const network::CostNetwork> random_cost_network(const Shape& shape);
std::shared_ptr<const network::LineNetwork> random_line_network();
std::shared_ptr<const network::ValueNetwork> random_value_network(const Shape& shape);

// Each returns its count of failures.
int check_bounds();
int check_drop_search();
int check_games();
int check_general_search();
int check_lanes();
int check_network();
int check_play_search();
int check_table();
int check_quatro_search();
int check_threads();

}  // namespace fourfall::checks
