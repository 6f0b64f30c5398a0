// A game and its options, as named by text such as "popout+five:size=6x5".
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/catalogue.hpp"
#include "games/quatro/tiles.hpp"

namespace fourfall {

inline constexpr int kWidestWithSingleDigits = 9;

// Only `parse` makes one, from the catalogue's entries for its names.
class Variant {
 public:
  // Throws a variant error that says what is wrong and suggests the nearest valid text.
  static Variant parse(std::string_view text);

  // The canonical text, with defaults left out.
  [[nodiscard]] const std::string& name() const { return name_; }

  // Whether that name, such as "popout", is among this variant's.
  [[nodiscard]] bool has(std::string_view part) const;

  // A number, or the index of the choice. Nothing if the variant has no such option.
  [[nodiscard]] std::optional<int> option(std::string_view option_name) const;
  [[nodiscard]] std::optional<std::string> option_text(std::string_view option_name) const;

  // The variant with `changes`, such as "size=9x9", in place of its own options of those names.
  [[nodiscard]] Variant with_options(std::string_view changes) const;

  // The variant whose positions are the mirror images of this one's.
  [[nodiscard]] Variant mirrored() const;

  [[nodiscard]] bool is_disc_game() const { return !quatro; }

  // Whether it is Connect 4 on some grid, so that it has scores and books and the drop search.
  [[nodiscard]] bool is_drop_game() const { return traits.make_a_drop_game(); }

  // Throws a variant error unless it is a drop game.
  void require_scores() const;

  // The drop game that this one is, or turns into once its other rules are spent.
  [[nodiscard]] std::optional<Variant> drop_game() const;

  // Whether every move is a single digit, so that a game needs no separators.
  [[nodiscard]] bool has_digit_runs() const {
    return is_drop_game() && shape.columns <= kWidestWithSingleDigits;
  }

  friend bool operator==(const Variant& a, const Variant& b) { return a.name_ == b.name_; }

  std::vector<const CatalogueEntry*> parts;  // in the catalogue's order
  Shape shape;
  Traits traits;  // those that every part declares
  int players = 2;

  // Of the disc games.
  std::array<std::optional<std::string_view>, disc::kKinds> move_words{};  // by kind, if it has it
  std::uint32_t one_way_fields = 0;
  double drop_search_share = 0;  // above 0 if it can turn into a drop game

  // Of the tile game.
  bool quatro = false;
  std::vector<quatro::Tile> tiles;

 private:
  struct Setting {
    const Option* option;
    int value;
  };
  friend class VariantBuilder;

  Variant() = default;

  std::vector<Setting> settings_;
  std::string name_;
};

}  // namespace fourfall
