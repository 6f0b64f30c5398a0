#include "games/variant.hpp"

#include <algorithm>
#include <map>

#include "games/errors.hpp"
#include "games/strings.hpp"
#include "games/variant_names.hpp"

namespace fourfall {
namespace {

using text::quoted;
using OptionTexts = std::map<std::string, std::string, std::less<>>;

bool is_tile_game(const VariantParts& parts) { return parts.front() == &catalogue().back(); }

// Throws unless one of the parts has an option of that name.
void check_option_name(const std::string& name, const VariantParts& parts) {
  std::vector<std::string_view> known;
  const auto misplaced = [&](std::string_view owner, std::string_view example) {
    fail_variant(quoted(name) + " is an option of " + std::string(owner) + ", not of " +
                 joined_names(parts) + suggest(std::string(example) + ":" + name + "=..."));
  };
  for (const CatalogueEntry& entry : catalogue()) {
    for (const Option& option : entry.options) {
      known.push_back(option.name);
      if (option.name == name && std::ranges::count(parts, &entry) == 0)
        misplaced(entry.name, entry.name);
    }
  }
  for (const Option& option : grid_options()) {
    known.push_back(option.name);
    if (option.name == name && is_tile_game(parts))
      misplaced("the disc games", catalogue().front().name);
  }
  if (std::ranges::count(known, name) == 0)
    fail_variant("unknown option " + quoted(name) + suggest(text::nearest(name, known)));
}

OptionTexts read_options(std::string_view list, const VariantParts& parts) {
  OptionTexts options;
  for (const std::string_view piece : text::split(list, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string_view::npos)
      fail_variant("an option has the form name=value, as in size=8x7, but got " + quoted(piece));
    const std::string name = text::lowered(text::trimmed(piece.substr(0, equals)));
    check_option_name(name, parts);
    if (!options.emplace(name, text::lowered(text::trimmed(piece.substr(equals + 1)))).second)
      fail_variant("the option " + quoted(name) + " is given twice");
  }
  return options;
}

int number_in_range(std::string_view what, std::string_view value, int least, int most) {
  const auto number = text::whole_number(value);
  if (!number || *number < least || *number > most) {
    fail_variant(std::string(what) + " must be from " + std::to_string(least) + " to " +
                 std::to_string(most) + ", not " + quoted(value));
  }
  return *number;
}

int read_value(const Option& option, std::string_view value, const Shape& shape) {
  if (option.choices.empty())
    return number_in_range(option.name, value, option.least, option.most(shape));
  const auto found = std::ranges::find(option.choices, value);
  if (found != option.choices.end()) return static_cast<int>(found - option.choices.begin());
  const std::vector<std::string> others(option.choices.begin(), option.choices.end() - 1);
  fail_variant(std::string(option.name) + " must be " + text::joined(others, ", ") + " or " +
               std::string(option.choices.back()) + ", not " + quoted(value));
}

std::string size_text(const Shape& shape) {
  return std::to_string(shape.columns) + "x" + std::to_string(shape.rows);
}

Shape default_shape(const VariantParts& parts) {
  Shape shape;
  for (const CatalogueEntry* part : parts) {
    if (part->shape != Shape{}) shape = part->shape;
  }
  return shape;
}

Shape read_shape(const OptionTexts& options, Shape shape) {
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
                 (shape.strips ? ", side strips included," : "") +
                 " times (rows + 1) may be at most 128" + suggest("size=" + size_text(fitting)));
  }
  if (const auto connect = options.find("connect"); connect != options.end())
    shape.connect = number_in_range("connect", connect->second, 3, kMaxConnect);
  return shape;
}

}  // namespace

// Puts a variant together from its parts and the texts of its options.
class VariantBuilder {
 public:
  static Variant build(const VariantParts& parts, const OptionTexts& options) {
    Variant variant;
    variant.parts = parts;
    variant.quatro = is_tile_game(parts);
    variant.shape = read_shape(options, default_shape(parts));
    read_settings(variant, options);
    variant.traits = kEveryTrait;
    variant.drop_search_share = 1;
    variant.move_words[static_cast<int>(disc::Kind::kDrop)] = "";
    for (const CatalogueEntry* part : parts) add_part(variant, *part);
    std::vector<std::string> changed;
    for (const auto& [name, value] : changed_options(variant))
      changed.push_back(text::joined(std::array{name, value}, "="));
    variant.name_ = joined_names(parts) + (changed.empty() ? "" : ":") + text::joined(changed, ",");
    return variant;
  }

  // The name and value of each option that is not at its default, in the canonical order.
  static std::vector<std::pair<std::string, std::string>> changed_options(const Variant& variant) {
    std::vector<std::pair<std::string, std::string>> changed;
    for (const auto& [option, value] : variant.settings_) {
      if (value != option->usual)
        changed.emplace_back(option->name, *variant.option_text(option->name));
    }
    if (variant.quatro && variant.tiles != quatro::default_tiles())
      changed.emplace_back("tiles", quatro::tile_list_text(variant.tiles));
    const Shape usual = default_shape(variant.parts);
    if (size_text(variant.shape) != size_text(usual))
      changed.emplace_back("size", size_text(variant.shape));
    if (variant.shape.connect != usual.connect)
      changed.emplace_back("connect", std::to_string(variant.shape.connect));
    return changed;
  }

  // A variant of `parts` with `options`, and with the other options as `original` has them.
  static Variant rebuild(const Variant& original, const VariantParts& parts, OptionTexts options) {
    for (const auto& changed : changed_options(original)) options.insert(changed);
    return build(parts, options);
  }

 private:
  static void read_settings(Variant& variant, const OptionTexts& options) {
    for (const CatalogueEntry* part : variant.parts) {
      for (const Option& option : part->options) {
        const auto given = options.find(option.name);
        const bool is_given = given != options.end();
        if (option.name == "tiles") {
          variant.tiles =
              is_given ? quatro::read_tile_list(given->second) : quatro::default_tiles();
        } else {
          variant.settings_.push_back(
              {&option,
               is_given ? read_value(option, given->second, variant.shape) : option.usual});
        }
      }
    }
    variant.players = variant.option("players").value_or(2);
  }

  static void add_part(Variant& variant, const CatalogueEntry& part) {
    variant.traits = variant.traits & part.traits;
    variant.one_way_fields |= part.one_way_fields;
    if (!part.traits.make_a_drop_game())
      variant.drop_search_share = std::min(variant.drop_search_share, part.drop_search_share);
    for (const MoveWord& move : part.moves) {
      if (variant.option(move.only_with) != 0)
        variant.move_words[static_cast<int>(move.kind)] = move.word;
    }
    if (part.check_options != nullptr) part.check_options(variant);
  }
};

Variant Variant::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  const VariantParts parts = read_variant_names(text.substr(0, colon));
  return VariantBuilder::build(parts, colon == std::string_view::npos
                                          ? OptionTexts{}
                                          : read_options(text.substr(colon + 1), parts));
}

bool Variant::has(std::string_view part) const {
  return std::ranges::count(parts, part, &CatalogueEntry::name) > 0;
}

std::optional<int> Variant::option(std::string_view option_name) const {
  for (const auto& [option, value] : settings_) {
    if (option->name == option_name) return value;
  }
  return std::nullopt;
}

std::optional<std::string> Variant::option_text(std::string_view option_name) const {
  for (const auto& [option, value] : settings_) {
    if (option->name == option_name)
      return option->choices.empty() ? std::to_string(value) : std::string(option->choices[value]);
  }
  return std::nullopt;
}

Variant Variant::with_options(std::string_view changes) const {
  return VariantBuilder::rebuild(*this, parts, read_options(changes, parts));
}

Variant Variant::mirrored() const {
  OptionTexts changes;
  for (const auto& [option, value] : settings_) {
    if (!option->mirrored.empty())
      changes.emplace(option->name, option->choices[option->mirrored[value]]);
  }
  return VariantBuilder::rebuild(*this, parts, changes);
}

void Variant::require_scores() const {
  if (!is_drop_game()) fail_variant("only classic and five have scores, not " + name());
}

std::optional<Variant> Variant::drop_game() const {
  if (drop_search_share == 0) return std::nullopt;
  VariantParts plain = parts;
  std::erase_if(plain, [](const CatalogueEntry* part) { return !part->traits.make_a_drop_game(); });
  if (plain.empty()) plain.push_back(&catalogue().front());
  return VariantBuilder::rebuild(*this, plain, {});
}

}  // namespace fourfall
