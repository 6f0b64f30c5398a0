// A Quatro engine that sees every hand, but not the draws to come. Its score in bench/strength.py
// shows how much the hidden tiles cost the same search.
//
//     c++ -std=c++20 -O3 -march=native -DNDEBUG -Icpp -o ceiling bench/quatro_ceiling.cpp $(
//         find cpp/games cpp/text -name '*.cpp') cpp/search/quatro/{advisor,knowledge}.cpp
//     python bench/strength.py quatro --program "./ceiling 300" --time 0.005
//
// Its arguments are the playouts a move and the variant. It talks as engine_process.py does.
#include <iostream>
#include <string>

#include "games/new_game.hpp"
#include "search/quatro/advisor.hpp"
#include "text/move_list.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): it may as well crash
  using namespace fourfall;
  if (count != 3) {
    std::cerr << "usage: ceiling PLAYOUTS VARIANT\n";
    return 2;
  }
  const Request request{.limit = {.nodes = std::stoull(arguments[1])}};
  const auto variant = std::make_shared<Variant>(Variant::parse(arguments[2]));
  for (std::string line; std::getline(std::cin, line);) {
    if (line.empty()) continue;
    const auto game = new_game(variant);
    play_moves(*game, line, {});
    sampling::Advisor advisor(game->clone(), request);
    Budget budget(request.limit, never_stopped);
    NodeCounter counter(budget);
    advisor.sample(counter);
    const Evaluation found = advisor.evaluations().front();
    std::cout << game->token(*found.action);
    if (found.follow_up) std::cout << ' ' << game->token(*found.follow_up);
    std::cout << '\n' << std::flush;
  }
}
