#include "games/variant.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall {
namespace {

using text::quoted;
using Names = std::set<std::string, std::less<>>;
using Options = std::map<std::string, std::string, std::less<>>;

constexpr std::array<std::string_view, 6> kNames{"classic", "popout", "five",
                                                 "powerup", "pop10",  "quatro"};
constexpr std::array<std::string_view, 7> kOptions{"full",  "strips", "target", "players",
                                                   "tiles", "size",   "connect"};
// The game that each option belongs to. The last two belong to every disc game.
constexpr std::array<std::string_view, 7> kOptionGames{"popout", "five", "pop10", "quatro",
                                                       "quatro", "",     ""};

std::string suggest(std::string_view valid) {
  return "; did you mean '" + std::string(valid) + "'?";
}

std::string_view nearest_name(const std::string& name) {
  // What the boxes and other programs call the games.
  constexpr std::array<std::array<std::string_view, 2>, 8> kAliases{{{"connect4", "classic"},
                                                                     {"connect-four", "classic"},
                                                                     {"standard", "classic"},
                                                                     {"5-in-a-row", "five"},
                                                                     {"five-in-a-row", "five"},
                                                                     {"popten", "pop10"},
                                                                     {"uno", "quatro"},
                                                                     {"uno quatro", "quatro"}}};
  std::vector<std::string_view> known(kNames.begin(), kNames.end());
  for (const auto& alias : kAliases) known.push_back(alias[0]);
  const std::string_view closest = text::nearest(name, known);
  for (const auto& alias : kAliases) {
    if (alias[0] == closest) return alias[1];
  }
  return closest;
}

std::string join_names(const Names& names) {
  std::vector<std::string> ordered;
  for (const std::string_view name : kNames) {
    if (names.contains(name)) ordered.emplace_back(name);
  }
  return text::joined(ordered, "+");
}

Names allowed_part(Names names) {
  if (names.size() > 1) names.erase("classic");
  if (names.size() > 1) names.erase("quatro");
  if (names.contains("popout") || names.contains("powerup")) names.erase("pop10");
  return names;
}

Names read_names(std::string_view list) {
  Names names;
  std::string repeated;
  for (const std::string_view piece : text::split(list, '+')) {
    const std::string name = text::lowered(piece);
    if (name.empty())
      fail_variant("a variant name is missing" +
                   suggest(names.empty() ? "classic" : join_names(allowed_part(names))));
    if (name.find('=') != std::string::npos ||
        (text::is_digit(name.back()) && name.find('x') == 1)) {
      fail_variant("options follow a name and a colon, as in 'classic:size=8x7', but got " +
                   quoted(piece));
    }
    if (text::whole_number(name))
      fail_variant(quoted(piece) + " looks like moves, not a variant" + suggest("classic"));
    if (std::ranges::find(kNames, name) == kNames.end()) {
      fail_variant("unknown variant " + quoted(piece) + suggest(nearest_name(name)));
    }
    if (!names.insert(name).second) repeated = name;
  }
  const std::string instead = suggest(join_names(allowed_part(names)));
  if (!repeated.empty()) fail_variant(quoted(repeated) + " is named twice" + instead);
  if (names.size() > 1 && names.contains("classic"))
    fail_variant("classic combines with nothing, since the other disc games build on it" + instead);
  if (names.size() > 1 && names.contains("quatro"))
    fail_variant("quatro is a tile game and combines with nothing" + instead);
  if (allowed_part(names) != names) {
    fail_variant("pop10 has another goal and no free drops, so it combines only with five" +
                 instead);
  }
  return names;
}

Options read_options(std::string_view list, const Names& names) {
  Options options;
  for (const std::string_view piece : text::split(list, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string_view::npos)
      fail_variant("an option has the form name=value, as in size=8x7, but got " + quoted(piece));
    const std::string name = text::lowered(text::trimmed(piece.substr(0, equals)));
    const auto index =
        static_cast<std::size_t>(std::ranges::find(kOptions, name) - kOptions.begin());
    if (index == kOptions.size())
      fail_variant("unknown option " + quoted(name) + suggest(text::nearest(name, kOptions)));
    const std::string game(kOptionGames[index]);
    if (game.empty() ? names.contains("quatro") : !names.contains(game)) {
      fail_variant(quoted(name) + " is an option of " + (game.empty() ? "the disc games" : game) +
                   ", not of " + join_names(names) +
                   suggest((game.empty() ? "classic" : game) + ":" + name + "=..."));
    }
    if (!options.emplace(name, text::lowered(text::trimmed(piece.substr(equals + 1)))).second) {
      fail_variant("the option " + quoted(name) + " is given twice");
    }
  }
  return options;
}

int number_in_range(const std::string& what, std::string_view value, int least, int most) {
  const auto number = text::whole_number(value);
  if (!number || *number < least || *number > most) {
    fail_variant(what + " must be from " + std::to_string(least) + " to " + std::to_string(most) +
                 ", not " + quoted(value));
  }
  return *number;
}

int default_connect(const Shape& shape) { return shape.strips ? 5 : 4; }

std::string size_text(const Shape& shape) {
  return std::to_string(shape.columns) + "x" + std::to_string(shape.rows);
}

Shape read_shape(const Options& options, bool strips) {
  Shape shape{.strips = strips};
  if (const auto size = options.find("size"); size != options.end()) {
    const auto sides = text::split(size->second, 'x');
    if (sides.size() != 2)
      fail_variant("size must be columns x rows, as in 7x6, not " + quoted(size->second));
    shape.columns = number_in_range("the number of columns", sides[0], 2, kMaxColumns);
    shape.rows = number_in_range("the number of rows", sides[1], 2, kMaxRows);
  }
  if (shape.bit_count() > kMaxGridBits) {
    Shape fitting = shape;
    while (fitting.bit_count() > kMaxGridBits) --fitting.rows;
    fail_variant("the grid " + size_text(shape) + " is too large: columns" +
                 (strips ? ", side strips included," : "") +
                 " times (rows + 1) may be at most 128" + suggest("size=" + size_text(fitting)));
  }
  const auto connect = options.find("connect");
  shape.connect = connect == options.end()
                      ? default_connect(shape)
                      : number_in_range("connect", connect->second, 3, kMaxConnect);
  return shape;
}

void apply_option(Variant& variant, const std::string& name, const std::string& value) {
  if (name == "full") {
    if (value != "pop" && value != "choice")
      fail_variant("full must be pop or choice, not " + quoted(value));
    variant.draw_on_full = value == "choice";
  } else if (name == "strips") {
    if (value.size() != 2 || value.find_first_not_of("xo") != std::string::npos) {
      fail_variant("strips must be xo, ox, xx or oo, not " + quoted(value));
    }
    variant.strip_bottoms = {value[0] == 'o' ? 1 : 0, value[1] == 'o' ? 1 : 0};
  } else if (name == "target") {
    variant.target = number_in_range("target", value, 1, variant.shape.cell_count() / 2);
  } else if (name == "players") {
    variant.players = number_in_range("players", value, 2, quatro::kMaxPlayers);
  } else if (name == "tiles") {
    variant.tiles = quatro::read_tile_list(value);
  }
}

}  // namespace

Variant Variant::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  const Names names = read_names(text.substr(0, colon));
  const Options options =
      colon == std::string_view::npos ? Options{} : read_options(text.substr(colon + 1), names);

  Variant variant;
  variant.popout = names.contains("popout");
  variant.powerup = names.contains("powerup");
  variant.pop10 = names.contains("pop10");
  variant.quatro = names.contains("quatro");
  variant.shape = read_shape(options, names.contains("five"));
  if (variant.quatro) variant.tiles = quatro::default_tiles();
  for (const auto& [option, value] : options) apply_option(variant, option, value);
  if (const int most = variant.shape.cell_count() / 2; variant.pop10 && variant.target > most) {
    fail_variant("pop10 on a grid of under 20 cells needs a target from 1 to " +
                 std::to_string(most) + suggest("target=" + std::to_string(most)));
  }
  return variant;
}

void Variant::require_scores() const {
  if (!drops_only()) fail_variant("only classic and five have scores, not " + name());
}

std::string Variant::name() const {
  Names names;
  if (popout) names.insert("popout");
  if (shape.strips) names.insert("five");
  if (powerup) names.insert("powerup");
  if (pop10) names.insert("pop10");
  if (quatro) names.insert("quatro");
  if (names.empty()) names.insert("classic");

  const Variant defaults;
  std::vector<std::string> options;
  if (draw_on_full) options.emplace_back("full=choice");
  if (strip_bottoms != defaults.strip_bottoms) options.push_back("strips=" + strips_text());
  if (target != defaults.target) options.push_back("target=" + std::to_string(target));
  if (players != defaults.players) options.push_back("players=" + std::to_string(players));
  if (quatro && tiles != quatro::default_tiles())
    options.push_back("tiles=" + quatro::tile_list_text(tiles));
  if (size_text(shape) != size_text(defaults.shape)) options.push_back("size=" + size_text(shape));
  if (shape.connect != default_connect(shape))
    options.push_back("connect=" + std::to_string(shape.connect));
  return join_names(names) + (options.empty() ? "" : ":") + text::joined(options, ",");
}

}  // namespace fourfall
