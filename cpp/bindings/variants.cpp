// Variants, their moves, and the catalogue of games.
#include "bindings/named_tuple.hpp"
#include "games/new_game.hpp"

namespace fourfall::bindings {
namespace {

NamedTuple move_details_type;
NamedTuple catalogue_entry_type;

// A value for each action of the variant.
template <class Describe>
py::list for_each_action(const Variant& variant, Describe describe) {
  const auto game = new_game(std::make_shared<Variant>(variant));
  py::list values;
  for (int action = 0; action < game->action_count(); ++action)
    values.append(describe(*game, action));
  return values;
}

py::list tokens_of(const Variant& variant) {
  return for_each_action(variant, [](const Game& game, int action) { return game.token(action); });
}

py::list move_details_of(const Variant& variant) {
  return for_each_action(variant, [](const Game& game, int action) {
    const MoveDetails details = game.describe(action);
    return move_details_type.make(details.kind, details.column, details.other_column, details.tile);
  });
}

py::tuple to_python(const CatalogueEntry& entry) {
  py::dict options;
  py::dict grid;
  py::dict moves;
  std::vector<std::string_view> partners;
  for (const Option& option : entry.options) options[from_utf8(option.name)] = option.help;
  if (&entry != &catalogue().back()) {
    for (const Option& option : grid_options()) grid[from_utf8(option.name)] = option.help;
  }
  for (const MoveWord& move : entry.moves)
    moves[from_utf8(move.word)] = disc::takes_column(move.kind);
  for (const CatalogueEntry& other : catalogue()) {
    if (can_combine(entry, other)) partners.push_back(other.name);
  }
  return catalogue_entry_type.make(entry.name, entry.description, options, grid, partners,
                                   entry.aliases, moves);
}

py::list list_variants() {
  py::list entries;
  for (const CatalogueEntry& entry : catalogue()) entries.append(to_python(entry));
  return entries;
}

std::optional<std::string> drop_game_of(const Variant& variant) {
  const auto drop_game = variant.drop_game();
  return drop_game ? std::optional(drop_game->name()) : std::nullopt;
}

std::vector<std::string_view> parts_of(const Variant& variant) {
  std::vector<std::string_view> names(variant.parts.size());
  std::ranges::transform(variant.parts, names.begin(), &CatalogueEntry::name);
  return names;
}

}  // namespace

void bind_variants(py::module_& module) {
  move_details_type.define(module, "fourfall.core.MoveDetails",
                           "What a move does. Columns count from 0.",
                           {"kind", "column", "other_column", "tile"});
  catalogue_entry_type.define(
      module, "fourfall.core.CatalogueEntry",
      "A game, its options with their help, and whether each of its moves takes a column.",
      {"name", "description", "options", "grid_options", "combines_with", "aliases", "moves"});
  module.def("variants", &list_variants, "An entry for each game.");
  bind_class<Variant, std::shared_ptr<Variant>>(module, "Variant", "A game and its options.")
      .def(py::init([](const py::str& text) {
             return std::make_shared<Variant>(Variant::parse(to_utf8(text)));
           }),
           py::arg("text"))
      .def_property_readonly("name", method(&Variant::name))
      .def_property_readonly("parts", &parts_of, "The names in its name, without the options.")
      .def_property_readonly("has_digit_runs", method(&Variant::has_digit_runs))
      .def_property_readonly("columns", [](const Variant& self) { return self.shape.columns; })
      .def_property_readonly("rows", [](const Variant& self) { return self.shape.rows; })
      .def_property_readonly("connect", [](const Variant& self) { return self.shape.connect; })
      .def_property_readonly("strips",
                             [](const Variant& self) { return self.option_text("strips"); })
      .def_property_readonly("target", [](const Variant& self) { return self.option("target"); })
      .def_property_readonly("has_score", method(&Variant::is_drop_game))
      .def_property_readonly("is_symmetric",
                             [](const Variant& self) { return self.traits.mirror_symmetric; })
      .def_property_readonly("mirrored_name",
                             [](const Variant& self) { return self.mirrored().name(); })
      .def_property_readonly("drop_game_name", &drop_game_of,
                             "The game with scores that this one is or can turn into, if any.")
      .def_readonly("players", &Variant::players)
      .def_readonly("is_quatro", &Variant::quatro)
      .def(
          "name_with_options",
          [](const Variant& self, const py::str& options) {
            return self.with_options(to_utf8(options)).name();
          },
          py::arg("options"))
      .def("tokens", &tokens_of, "The token of each action.")
      .def("move_details", &move_details_of, "What each action does.");
}

}  // namespace fourfall::bindings
