#include <optional>

#include "bindings/named_tuple.hpp"
#include "board/keys.hpp"
#include "games/disc/position_text.hpp"
#include "games/errors.hpp"
#include "games/new_game.hpp"
#include "text/move_list.hpp"

namespace fourfall::bindings {
namespace {

using SharedVariant = std::shared_ptr<Variant>;

std::unique_ptr<Game> start_game(const SharedVariant& variant,
                                 const std::optional<py::str>& position) {
  const auto text = position ? std::optional(to_utf8(*position)) : std::nullopt;
  return new_game(variant, text);
}

void play_action(Game& game, const py::int_& index) {
  const bool in_range = index >= py::int_(0) && index < py::int_(game.action_count());
  const int action = in_range ? index.cast<int>() : -1;
  try {
    game.play(action);
    game.play_chance_events();
  } catch (const InputError& error) {
    fail_action(game, error, py::repr(index), in_range ? game.token(action) : "");
  }
}

py::object outcome_of(const Game& game) {
  const auto outcome = game.outcome();
  if (!outcome) return py::none();
  return py::make_tuple(outcome->winner == kNobody ? std::nullopt : std::optional(outcome->winner),
                        outcome->reason);
}

template <auto Field>
std::vector<int> from_history(const Game& game, std::size_t first) {
  std::vector<int> values;
  for (std::size_t ply = first; ply < game.history().size(); ++ply)
    values.push_back(game.history()[ply].*Field);
  return values;
}

std::unique_ptr<Game> view_of(const Game& game, const py::int_& player) {
  return game.view(checked_player(game, player));
}

py::bytes cells_of(const Game& game) {
  if (game.variant().quatro)
    fail_variant("only disc games have an array of cells; use the position text for quatro");
  std::vector<std::int8_t> cells(game.variant().shape.cell_count());
  disc::write_cells(game.variant().shape, static_cast<const disc::Game&>(game).state(), cells);
  return as_bytes(cells);
}

NamedTuple snapshot_type;

py::tuple snapshot_of(const Game& game) {
  const Snapshot seen = game.snapshot();
  return snapshot_type.make(seen.player, seen.cells, seen.hands, seen.notes, seen.ending);
}

const disc::Game& as_discs(const Game& game, const char* what) {
  if (!game.variant().is_disc_game()) fail_variant(std::string("only disc games have ") + what);
  return static_cast<const disc::Game&>(game);
}

// The words of a number, lowest first, that is equal just when the position text is.
std::array<Bits64, 3> key_of(const Game& game, bool fold) {
  const disc::Game& discs = as_discs(game, "keys in the core");
  const auto key = [&](const disc::AnyState& state) {
    const Bits128 grid = discs_key(discs.rules().geometry, state.own, state.occupied(), false);
    return std::array{state.packed(), grid.low, grid.high};
  };
  if (!fold || !game.variant().traits.mirror_symmetric) return key(discs.state());
  return std::min(key(discs.state()), key(disc::mirror_image(discs.rules(), discs.state())));
}

void bind_tactics(py::class_<Game>& game) {
  game.def("snapshot", &snapshot_of)
      .def("key", &key_of, py::arg("mirror") = false,
           "Of a disc game: the rule state, and the grid in two halves.")
      .def("mirrored_position", method(&Game::mirrored_position))
      .def("winning_actions", method(&Game::winning_actions),
           "Those that win, or keep a win within this turn.")
      .def(
          "safe_actions",
          [](const Game& self) { return as_discs(self, "safe moves").safe_actions(); },
          "Those after which the mover can end the turn without leaving a win within the next.")
      .def(
          "threatens",
          [](const Game& self, const py::int_& player) {
            return as_discs(self, "threats").threatens(checked_player(self, player) - 1);
          },
          py::arg("player"), "Whether the player could win within a turn that began now.")
      .def(
          "threat_cells",
          [](const Game& self, const py::int_& player) {
            return as_discs(self, "threats").threat_cells(checked_player(self, player) - 1);
          },
          py::arg("player"),
          "The column and row of each empty cell that would win for the player.");
}

}  // namespace

int checked_player(const Game& game, const py::int_& player) {
  const int players = game.variant().players;
  const long number = PyLong_AsLong(player.ptr());
  PyErr_Clear();  // an overflow gives -1, which is refused below
  if (number < 1 || number > players)
    throw py::value_error("the players are 1 to " + std::to_string(players));
  return static_cast<int>(number);
}

void bind_games(py::module_& module) {
  snapshot_type.define(module, "fourfall.core.Snapshot", "A position as plain values, for drawing.",
                       {"player", "cells", "hands", "notes", "ending"});
  auto game_class = bind_class<Game>(module, "Game", "A game in progress, with its history.");
  bind_tactics(game_class);
  game_class
      .def(py::init(&start_game), py::arg("variant").none(false), py::arg("position") = py::none())
      .def("copy", method(&Game::clone))
      .def("view", &view_of, py::arg("player"))
      .def("play_seen", method(&Game::play_seen), py::arg("action"),
           "Replay an action from the history of a view.")
      .def("play_unseen_events", method(&Game::play_unseen_events),
           "Play the draws and losses that are due for hidden hands, as +? and -?.")
      .def_property_readonly("hidden_players", method(&Game::hidden_players))
      .def_property("seed", method(&Game::seed), method(&Game::set_seed),
                    "For chance events; None leaves them to be played by hand.")
      .def(
          "play",
          [](Game& game, const py::str& moves, bool zero_based, bool any_numbering) {
            play_moves(game, to_utf8(moves), {zero_based, any_numbering});
          },
          py::arg("moves"), py::arg("zero_based") = false, py::arg("any_numbering") = false)
      .def("play_action", &play_action, py::arg("action"))
      .def("rewind", method(&Game::rewind), py::arg("length"),
           "Take moves back until `length` remain.")
      .def("legal_actions", method(&Game::legal_actions))
      .def("actions", &from_history<&Game::Step::action>, py::arg("first") = 0,
           "The actions played so far.")
      .def("turns", &from_history<&Game::Step::turn>, py::arg("first") = 0,
           "Who played each action; 0 is chance.")
      .def("numbered_moves", &numbered_moves, py::arg("first") = 0)
      .def("joined_moves", &joined_moves, py::arg("separator"))
      .def("cells", &cells_of, "A byte for each cell, from the top row.")
      .def("winning_cells", method(&Game::winning_cells),
           "The column and row, from 0, of each cell in a winning line.")
      .def_property_readonly("length", [](const Game& game) { return game.history().size(); })
      .def_property_readonly("turn", method(&Game::turn))
      .def_property_readonly("outcome", &outcome_of)
      .def_property_readonly("position", method(&Game::position))
      .def_property_readonly("start_position", [](const Game& game) {
        return game.start_position().empty() ? std::nullopt : std::optional(game.start_position());
      });
}

}  // namespace fourfall::bindings
