#include "games/catalogue.hpp"

#include <algorithm>
#include <stdexcept>

#include "games/disc/registry.hpp"

namespace fourfall {
namespace {

template <class Part>
CatalogueEntry entry_of() {
  CatalogueEntry entry = Part::entry();
  entry.name = Part::kName;
  entry.traits = Part::kTraits;
  entry.fields = Part::kFields;
  entry.one_way_fields = Part::kOneWayFields;
  entry.check_options = &Part::check_options;
  return entry;
}

CatalogueEntry tile_game() {
  return {.description = "UNO Quatro: tiles, and hidden hands",
          .aliases = {"uno", "uno quatro"},
          .combining_rule = "quatro is a tile game and combines with nothing",
          .options = {{.name = "players",
                       .help = "2, 3 or 4",
                       .usual = 2,
                       .least = 2,
                       .most = [](const Shape&) { return quatro::kMaxPlayers; }},
                      {.name = "tiles", .help = "12 to 64 tiles joined by dots, as in R0.R1s.G2p"}},
          .name = "quatro",
          .traits = {.mirror_symmetric = true}};
}

// Two parts of one game must not use the same bits of the state, or one kind for different moves.
bool clash(const CatalogueEntry& first, const CatalogueEntry& second) {
  const auto differently_used = [&](const MoveWord& move) {
    return std::ranges::any_of(second.moves, [&](const MoveWord& other) {
      return other.kind == move.kind && other.word != move.word;
    });
  };
  return (first.fields & second.fields) != 0 || std::ranges::any_of(first.moves, differently_used);
}

template <class... Parts>
std::vector<CatalogueEntry> entries_of(disc::PartList<Parts...> /*registry*/) {
  std::vector<CatalogueEntry> entries{entry_of<Parts>()..., tile_game()};
  for (const CatalogueEntry& first : entries) {
    for (const CatalogueEntry& second : entries) {
      if (can_combine(first, second) && clash(first, second))
        throw std::logic_error(std::string(first.name) + " clashes with " +
                               std::string(second.name));
    }
  }
  return entries;
}

}  // namespace

std::span<const CatalogueEntry> catalogue() {
  static const auto entries = entries_of(disc::Registry{});
  return entries;
}

std::span<const Option> grid_options() {
  static const std::vector<Option> options{
      {"size", "7x6: playable columns x rows, 2 to 16 each; columns x (rows + 1) is at most 128"},
      {"connect", "4, or 5 with five: the length of a line, 3 to 8"}};
  return options;
}

bool can_combine(const CatalogueEntry& first, const CatalogueEntry& second) {
  return std::ranges::count(first.combines_with, second.name) +
             std::ranges::count(second.combines_with, first.name) >
         0;
}

}  // namespace fourfall
