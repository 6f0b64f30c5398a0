// What each game says of itself. The parser of variants, `fourfall variants` and the numbering of
// moves all follow from these entries, which come from the parts in games/disc/registry.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "games/disc/moves.hpp"

namespace fourfall {

class Variant;

// What a search may assume of a game. Each is false unless it is declared, and a variant has one
// only if all its parts declare it. So a forgotten declaration costs speed, never truth.
struct Traits {
  bool discs_stay_put = false;    // each move drops a disc in any column with room, and none moves
  bool turns_alternate = false;   // each move passes the turn
  bool line_wins = false;         // drops and pops work as usual, and a line wins for its owner
  bool play_always_ends = false;  // no position can come again
  bool mirror_symmetric = false;  // a position and its mirror image have the same value

  [[nodiscard]] constexpr bool make_a_drop_game() const {
    return discs_stay_put && turns_alternate && line_wins;
  }

  friend constexpr Traits operator&(Traits a, Traits b) {
    return {a.discs_stay_put && b.discs_stay_put, a.turns_alternate && b.turns_alternate,
            a.line_wins && b.line_wins, a.play_always_ends && b.play_always_ends,
            a.mirror_symmetric && b.mirror_symmetric};
  }
};

inline constexpr Traits kEveryTrait{true, true, true, true, true};

// An option of a variant: one of some words, or else a number.
struct Option {
  std::string_view name;
  std::string_view help;
  std::vector<std::string_view> choices{};
  int usual = 0;  // the default: the number, or the index of the choice
  int least = 0;
  int (*most)(const Shape&) = nullptr;
  std::vector<int> mirrored{};  // for each choice, that of the mirror image, if they differ
};

// A kind of move, and the word that its token starts with.
struct MoveWord {
  disc::Kind kind;
  std::string_view word;
  std::string_view only_with{};  // an option that must be set to other than its default
};

struct CatalogueEntry {
  std::string_view description;
  std::vector<std::string_view> aliases{};  // other people's names for it, to suggest ours

  // The parts that it may be joined with. It is enough that one of the two names the other.
  std::vector<std::string_view> combines_with{};
  std::string_view combining_rule{};  // the reason that a refusal gives; else one is made up

  std::vector<Option> options{};
  std::vector<MoveWord> moves{};  // besides the drop
  Shape shape{};                  // for its strips, and its default length of a line

  // How a game is won: the outcome's reason, and the words that follow "x has won".
  std::string_view win_reason = "line";
  std::string_view win_words = "with a line";

  // If the part can be spent: the share of the solver's memory for the drop search after that.
  double drop_search_share = 0;

  // The registry copies the rest from the part.
  std::string_view name{};
  Traits traits{};
  std::uint32_t fields = 0;
  std::uint32_t one_way_fields = 0;
  void (*check_options)(Variant&) = nullptr;
};

// Every game, in the order in which their names are joined. The tile game is last.
std::span<const CatalogueEntry> catalogue();

// The options that every disc game has.
std::span<const Option> grid_options();

bool can_combine(const CatalogueEntry& first, const CatalogueEntry& second);

}  // namespace fourfall
