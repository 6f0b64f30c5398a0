// Each search must give the same answers on 1, 2 and 8 threads, with tables that overflow.
#include <thread>

#include "checks.hpp"
#include "search/solver.hpp"

namespace fourfall::checks {
namespace {

struct Case {
  const char* variant;
  int moves;
};

// Between them they reach each engine, width of board and kind of bucket.
constexpr std::array kCases{Case{"classic", 17},
                            Case{"classic:size=5x5", 2},
                            Case{"five:size=5x4", 2},
                            Case{"classic:size=9x7", 30},
                            Case{"popout:size=4x3,connect=3", 2},
                            Case{"popout+five:size=3x3,connect=4", 2},
                            Case{"powerup:size=3x3,connect=3", 2},
                            Case{"powerup", 14}};

// Half a megabyte is the least that holds packed buckets.
constexpr std::array<std::size_t, 3> kTableBytes{32 << 10, 512 << 10, 8 << 20};
constexpr std::uint64_t kLeastNodes = 100;
constexpr std::uint64_t kMostNodes = 40'000;

using Answer = std::tuple<Result, Result, std::optional<int>, std::optional<int>, bool>;

Result result_of(const Answer& answer) { return std::get<0>(answer); }

std::vector<Answer> answers(Solver& solver, std::span<const Game* const> games,
                            const Request& request = {}) {
  std::vector<Answer> all;
  for (const Evaluation& found : evaluate(solver, games, request))
    all.emplace_back(found.lower, found.upper, found.distance, found.action, found.exact);
  return all;
}

// Neither decided at a glance nor slow under a sanitizer.
std::unique_ptr<Game> suitable_game(const Case& wanted, Random& random) {
  while (true) {
    auto game = random_game(wanted.variant, wanted.moves, random);
    const Evaluation found = evaluation_of(*game, {.limit = {.nodes = kMostNodes}});
    if (found.exact && found.nodes >= kLeastNodes) return game;
  }
}

bool threads_agree(const Case& wanted) {
  Random random(1, 0);
  std::vector<std::unique_ptr<Game>> owned(3);
  std::vector<const Game*> games;
  for (auto& game : owned) {
    game = suitable_game(wanted, random);
    games.push_back(game.get());
  }
  Solver plain(1, 1 << 20);
  const auto expected = answers(plain, games);
  const auto network = random_cost_network(games.front()->variant().shape);
  bool agree = true;
  for (const std::size_t bytes : kTableBytes) {
    // A draw by repetition needs room for every position.
    if (!games.front()->variant().traits.play_always_ends && bytes < kTableBytes.back()) continue;
    for (const int threads : {1, 2, 8}) {
      Solver solver(threads, bytes);
      const auto weak = answers(solver, games, {.weak = true, .cost_network = network});
      agree = agree && std::ranges::equal(weak, expected, {}, result_of, result_of);
      agree = agree && answers(solver, games) == expected;
    }
  }
  return agree;
}

// Two callers on one solver, on a hard position, until a third stops them.
bool stopping_leaves_the_table_sound() {
  const auto classic = std::make_shared<Variant>(Variant::parse("classic"));
  const auto empty = new_game(classic);
  Random random(2, 0);
  const auto late = suitable_game(kCases.front(), random);
  Solver solver(4, 8 << 20);
  const auto search = [&](std::uint64_t nodes) {
    answers(solver, std::array<const Game*, 1>{empty.get()},
            {.limit = {.nodes = nodes}, .advice = false, .stops = 0});
  };
  std::thread endless(search, Limit::kNoNodeLimit);
  search(500'000);
  solver.stop();
  endless.join();
  Solver fresh(1, 1 << 20);
  const std::array<const Game*, 1> games{late.get()};
  return answers(solver, games) == answers(fresh, games);
}

// The threads share the table of the search for play, and put questions to the prover from there.
bool threads_share_the_search_for_play(const std::string& name) {
  Random random(3, 0);
  const auto game = random_game(name, 1, random);
  Solver solver(4, 1 << 20);
  Request request{.limit = {.nodes = 60'000},
                  .value_network = random_value_network(game->variant().shape)};
  const std::array<const Game*, 1> games{game.get()};
  const Evaluation best = evaluate(solver, games, request).front();
  request.each_move = true;
  return !best.result_proven() && best.action && best.margin > 0 &&
         evaluate(solver, games, request).size() == game->legal_actions().size();
}

bool threads_share_an_advisor() {
  const auto game = new_game(std::make_shared<Variant>(Variant::parse("quatro")));
  game->set_seed(1);
  game->play_chance_events();
  Solver solver(8, 1 << 20);
  const Request request{.limit = {.nodes = 400}, .each_move = true};
  return answers(solver, std::array<const Game*, 1>{game.get()}, request).size() ==
         game->legal_actions().size();
}

}  // namespace

int check_threads() {
  int failures = 0;
  for (const Case& each : kCases)
    failures += report(std::string("threads on ") + each.variant, threads_agree(each));
  failures += report("stopping", stopping_leaves_the_table_sound());
  for (const std::string name : {"classic:size=9x7", "popout+five"})
    failures += report("threads at play in " + name, threads_share_the_search_for_play(name));
  return failures + report("threads on quatro", threads_share_an_advisor());
}

}  // namespace fourfall::checks
