// A rule part: one name in a variant, such as "popout". Without any part the game is Connect 4.
//
// A part derives from `Part`, gives `kName` and `entry()`, and hides the members below that it
// needs. Each default is safe: it may cost speed, but never gives a wrong value. `rules` is the
// whole game's `Rules`, and `state` a `State` in its geometry. docs/architecture.md walks through
// one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/lines.hpp"
#include "games/disc/state.hpp"
#include "games/errors.hpp"
#include "games/observation.hpp"
#include "games/strings.hpp"
#include "games/variant.hpp"

namespace fourfall::disc {

// A number of moves that stands for "never".
inline constexpr int kNeverWins = 1000;

// Whether a search needs the turns that only throw something away. They never improve the result by
// the rules, but they can put a loss off, or get away from positions that would draw by repetition.
enum class Waste : std::uint8_t { kLeaveOut, kKeep };

struct Part {
  // --- What it declares ---

  static constexpr Traits kTraits{};

  // The bits of the state that its fields use, and those of them that never return to a value.
  static constexpr std::uint32_t kFields = 0;
  static constexpr std::uint32_t kOneWayFields = 0;

  // A field that holds a column from 1, or 0 for none. A mirror image has to change it.
  static constexpr StateField kColumnField{};

  // Whether it replaces the whole game. The searches are then compiled for it alone, and it may
  // combine only with parts that leave the game a drop game.
  static constexpr bool kOwnFamily = false;

  // May refuse a variant, or take away a trait that its options do not allow.
  static void check_options(Variant& /*variant*/) {}

  // Reads its options, before any of the hooks below is called.
  void configure(const Variant& /*variant*/) {}

  // --- The rules ---

  // Prepares the empty grid.
  void start(const auto& /*rules*/, auto& /*state*/) const {}

  // Changes the legal moves, which start as a drop in each column that has room.
  void edit_moves(const auto& /*rules*/, const auto& /*state*/, auto& /*moves*/) const {}

  // Plays a legal move and returns true, or leaves a drop, pop, pass or draw to the usual rules.
  bool play(const auto& /*rules*/, auto& /*state*/, Move /*move*/) const { return false; }

  // The status of a state, given what its lines alone would make it.
  [[nodiscard]] Status judge(const auto& /*state*/, Status by_lines) const { return by_lines; }

  // --- Text and observations, for a part with moves or fields of its own ---

  // Why a move that the rules have refused is illegal. Nothing leaves it to the usual reasons.
  [[nodiscard]] std::optional<std::string> why_illegal(const AnyGeometry& /*geometry*/,
                                                       const AnyState& /*state*/,
                                                       Move /*move*/) const {
    return std::nullopt;
  }

  // Its fields in position text, each after a space; and reading them, which takes them away.
  [[nodiscard]] std::string write_fields(const AnyState& /*state*/) const { return ""; }
  void read_fields(const AnyGeometry& /*geometry*/, text::Fields& /*fields*/,
                   AnyState& /*state*/) const {}

  // Adds lines that put its fields into words, for drawings.
  void describe(const AnyState& /*state*/, std::vector<std::string>& /*lines*/) const {}

  // Adds its fields to an observation's layout, and writes them as `viewer` sees them.
  void add_to_layout(const auto& /*rules*/, ObservationLayout& /*layout*/) const {}
  void observe(const auto& /*rules*/, const auto& /*state*/, int /*viewer*/,
               RowWriter& /*out*/) const {}

  // --- Shortcuts for the proofs, which must be true. hints.hpp says how they are combined ---

  // Whether one of its own `moves` wins at once. Nothing means that each move has to be tried.
  std::optional<bool> wins_at_once(const auto& /*rules*/, const auto& /*state*/,
                                   const auto& /*moves*/) const {
    return std::nullopt;
  }

  // Whether one of its own moves and a follow-up by the same player win, given that no single move
  // does. False is always safe, unless the hooks below rely on the answer.
  [[nodiscard]] bool wins_in_two(const auto& /*rules*/, const auto& /*state*/) const {
    return false;
  }

  // Dominance: takes out moves, and the follow-ups of `first`, that some other turn is as good as.
  // The mover has no win that the two hooks above find.
  void prune_moves(const auto& /*rules*/, const auto& /*state*/, auto& /*moves*/) const {}
  void prune_follow_ups(Move /*first*/, Waste /*waste*/, auto& /*moves*/) const {}

  // The fewest moves by both players in which its rules could let `attacker` force a win, given
  // that the mover has no win that the hooks above find.
  [[nodiscard]] int fewest_moves_to_win(const auto& /*rules*/, const auto& /*state*/,
                                        int /*attacker*/) const {
    return 1;
  }

  // Whether it has no more effect on this game, whatever is played. See `drop_search_share`.
  [[nodiscard]] bool is_spent(const auto& /*rules*/, const auto& /*state*/) const { return false; }

  // --- Guesses, which order a search and feed estimates but never decide a value ---

  // Adds to the rating of the move from `state` to `child`.
  [[nodiscard]] int rate_move(const auto& /*rules*/, const auto& /*state*/,
                              const auto& /*child*/) const {
    return 0;
  }

  // Adds to the mover's advantage, on the scale of hints.hpp.
  [[nodiscard]] int evaluate(const auto& /*rules*/, const auto& /*state*/) const { return 0; }

  // Its fields as up to 59 yes-or-no inputs for a network, as the player to move sees them.
  [[nodiscard]] Bits64 network_facts(const RuleState& /*state*/) const { return 0; }

  // Whether the advantage can be trusted, or play should go on for a few moves first.
  [[nodiscard]] std::optional<bool> is_quiet(const auto& /*rules*/, const auto& /*state*/) const {
    return std::nullopt;
  }
};

template <class... Parts>
struct PartList {};

// Joins two lists. Only its type is used.
template <class... First, class... Second>
PartList<First..., Second...> operator+(PartList<First...>, PartList<Second...>);

}  // namespace fourfall::disc
