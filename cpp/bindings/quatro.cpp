#include "bindings/gil.hpp"
#include "bindings/named_tuple.hpp"
#include "games/errors.hpp"
#include "games/quatro/position_text.hpp"
#include "games/quatro/tactics.hpp"
#include "games/strings.hpp"
#include "search/quatro/knowledge.hpp"
#include "search/quatro/random_playouts.hpp"
#include "search/runtime/jobs.hpp"

namespace fourfall::bindings {
namespace {

const quatro::Game& as_quatro(const Game& game) {
  if (!game.variant().quatro) fail_variant("only quatro has tiles, not " + game.variant().name());
  return static_cast<const quatro::Game&>(game);
}

NamedTuple tile_type;

py::tuple describe_tile(const py::str& name) {
  constexpr std::array kColours{"red", "green", "yellow", "blue"};
  constexpr std::array<std::optional<const char*>, 4> kEffects{{{}, "swap", "push", "minus"}};
  const auto tile = quatro::read_tile(to_utf8(name));
  if (!tile) fail_move(text::quoted(to_utf8(name)) + " is not a tile");
  return tile_type.make(kColours[tile->colour], +tile->number,
                        kEffects[static_cast<int>(tile->effect)]);
}

std::vector<std::string> names_of(const quatro::TileSet& set, quatro::Tiles tiles) {
  std::vector<std::string> names;
  set.for_each_kind(tiles, [&](int kind) { names.push_back(quatro::kind_text(set, kind)); });
  return names;
}

std::vector<std::string> winning_tiles(const Game& game) {
  const quatro::Game& tile_game = as_quatro(game);
  const quatro::TileSet& set = tile_game.rules().tiles;
  const quatro::Grid& grid = tile_game.state().grid;
  return names_of(set, quatro::has_line(grid) ? 0 : quatro::WinFinder::winning_tiles(set, grid));
}

std::vector<std::vector<std::string>> possible_tiles(const Game& view, int player) {
  std::vector<std::vector<std::string>> hand;
  for (const quatro::Tiles could_be :
       sampling::Knowledge(as_quatro(view)).possibilities(std::max(player, 0) - 1)) {
    hand.push_back(names_of(as_quatro(view).rules().tiles, could_be));
  }
  return hand;
}

std::string deal_hidden_tiles(const Game& game, Bits64 seed) {
  const quatro::Game& tile_game = as_quatro(game);
  quatro::State state = tile_game.state();
  const quatro::Tiles known = state.hands[state.player];
  Random random(seed, 0);
  sampling::Knowledge(tile_game).deal(state, random);
  if (state.step == quatro::Step::kDrawn && state.drawn == quatro::kHidden) {
    const int tile = random.pick(state.hands[state.player] & ~known);
    state.drawn = static_cast<std::uint8_t>(tile_game.rules().tiles.kind_of(tile));
  }
  return quatro::write_position(tile_game.rules(), state);
}

std::vector<std::uint64_t> random_playouts(const Game& game, std::uint64_t count, Bits64 seed) {
  const quatro::Game copy = as_quatro(game);
  const sampling::Knowledge knowledge(copy);
  if (quatro::Rules::moves_are_hidden(copy.state()) && copy.state().step == quatro::Step::kDrawn)
    fail_position("the drawn tile is hidden");
  std::vector<std::uint64_t> wins;
  const auto work = [&](NodeCounter& counter) {
    wins = sampling::random_playouts(copy, knowledge, count, seed, counter);
  };
  const WithoutGil no_gil;
  run_alone(work, no_gil.signal_check());
  return wins;
}

}  // namespace

void bind_quatro(py::module_& module) {
  module.attr("IDLE_TURNS_TO_DRAW") = quatro::kIdleTurnsToDraw;
  tile_type.define(module, "fourfall.core.TileDetails", "What a Quatro tile shows.",
                   {"colour", "number", "effect"});
  module.def("describe_tile", &describe_tile, py::arg("name"));
  module.def("winning_tiles", &winning_tiles, py::arg("game"),
             "The Quatro tiles that would win within a turn on this grid, whoever held them.");
  module.def("possible_tiles", &possible_tiles, py::arg("view"), py::arg("player"),
             "What each of the player's hidden tiles could be, given the view's history.");
  module.def("deal_hidden_tiles", &deal_hidden_tiles, py::arg("game"), py::arg("seed"),
             "The position text, with random tiles that could be the hidden ones.");
  module.def("random_playouts", &random_playouts, py::arg("game"), py::arg("count"),
             py::arg("seed") = 0,
             "Play Quatro games out at random. Returns the draws, then each player's wins.");
}

}  // namespace fourfall::bindings
