// Takes every part of the core through random games, and compares a few values with known ones.
#include <algorithm>
#include <valarray>

#include "checks.hpp"
#include "search/perft.hpp"
#include "search/scores.hpp"
#include "text/move_list.hpp"
#include "text/scanner.hpp"
#include "training/environment.hpp"

namespace fourfall::checks {
namespace {

// 8x7 fills 64 bits exactly, and 16x7 fills 128.
constexpr std::array kVariants{"classic",
                               "classic:size=8x7",
                               "classic:size=16x7,connect=8",
                               "classic:size=2x16,connect=3",
                               "five",
                               "five:size=10x8,strips=oo",
                               "popout",
                               "popout:size=3x3,full=choice",
                               "popout+five+powerup",
                               "pop10",
                               "popout+five+misere",
                               "pie:size=9x7",
                               "pop10+five",
                               "quatro",
                               "quatro:players=4"};

bool survives_text(const Game& game) {
  const auto variant = std::make_shared<Variant>(game.variant());
  notation::Scanner scanner;
  scanner.feed("[Event \"a\"]\n" + numbered_moves(game, 0) + " {a comment} *");
  const auto replayed = new_game(variant);
  for (const auto& record : scanner.finish()) {
    for (const notation::Item& item : record.items) {
      if (item.kind == notation::Item::Kind::kMoves)
        play_moves(*replayed, item.text, {.any_numbering = true});
    }
  }
  return replayed->position() == game.position();
}

bool gets_a_legal_move(const Game& game) {
  if (game.outcome() || game.turn() == kChanceTurn) return true;
  const Request request{.limit = {.nodes = game.variant().quatro ? 50U : 5000U}};
  return std::ranges::count(game.legal_actions(), evaluation_of(game, request).action) == 1;
}

bool random_games_hold(const std::string& variant) {
  Random random(3, 0);
  bool hold = true;
  for (int moves = 0; moves < 90; moves += 3) {
    const auto game = random_game(variant, moves, random);
    hold = hold && survives_text(*game) && survives_text(*game->view(2)) &&
           gets_a_legal_move(*game) && perft(*game, 1, {}) == game->legal_actions().size();
  }
  return hold;
}

bool environment_follows_its_game(const std::string& name) {
  const Variant variant = Variant::parse(name);
  const auto environment = training::Environment::make(variant, 1, 4);
  Random random(4, 0);
  for (int step = 0; step < 100; ++step) {
    const auto game = environment->game(0);
    const auto expected = training::observation_of(*game, game->turn());
    std::vector<std::int8_t> observed(expected.size());
    std::valarray<bool> mask(game->action_count());
    environment->observe({observed.data(), &mask[0]});
    const auto actions = game->legal_actions();
    const std::array<std::int64_t, 1> chosen{actions[random.below(std::ssize(actions))]};
    if (observed != expected || !mask[chosen[0]]) return false;
    const training::Expansion expansion = environment->expand();
    if (!std::ranges::equal(expansion.actions, actions)) return false;
    const std::array<std::int64_t, 1> first{0};
    environment->put(first, *environment->take(first));
    std::vector<float> rewards(4);
    bool done = false;
    environment->step(chosen, {rewards.data(), &done});
  }
  return true;
}

bool a_book_changes_no_score() {
  const std::string variant = "classic:size=5x4";
  const book::Frontier frontier(book::Index(Variant::parse(variant), 3), {});
  std::vector<std::int8_t> scores(frontier.size());
  Solver solver(2, 1 << 20);
  score_frontier(solver, frontier, 0, scores, {}, {});
  const auto built = std::make_shared<book::Book>(frontier.complete(scores, {}));
  book::check_consistency(*built, {});
  Random random(5, 0);
  return std::ranges::all_of(std::array{0, 1, 2, 3, 4}, [&](int moves) {
    const auto game = random_game(variant, moves, random);
    return evaluation_of(*game, {.book = built}).score == evaluation_of(*game, {}).score;
  });
}

// The values are among those in tests/data and the README.
bool known_values_hold() {
  const auto game_after = [](const char* variant, const char* moves) {
    auto game = new_game(std::make_shared<Variant>(Variant::parse(variant)));
    play_moves(*game, moves, {});
    return game;
  };
  return perft(*game_after("classic", ""), 7, {}) == 823'536 &&
         perft(*game_after("popout+five+powerup", ""), 4, {}) == 219'310 &&
         perft(*game_after("pop10", ""), 9, {}) == 211'680 &&
         evaluation_of(*game_after("classic", "4453443"), {}).score == 2 &&
         evaluation_of(*game_after("popout", "4435"), {}).distance == 17;
}

}  // namespace

int check_games() {
  int failures = report("known values", known_values_hold());
  failures += report("books", a_book_changes_no_score());
  for (const std::string variant : kVariants)
    failures +=
        report(variant, random_games_hold(variant) && environment_follows_its_game(variant));
  return failures;
}

}  // namespace fourfall::checks
