// What the searches may know of a game beyond its moves. Each function combines the optional hooks
// of the parts with what the traits allow, and is right for a part that declares nothing.
#pragma once

#include <algorithm>

#include "games/disc/prospects.hpp"
#include "games/disc/rules.hpp"

namespace fourfall::disc {

// An advantage of this much is worth about 73% of the points.
inline constexpr int kAdvantageScale = 120;

// Whether a line wins. For a part with a family of its own this is false at compile time, so the
// code for lines drops out.
template <GameRules R>
FOURFALL_INLINE bool line_wins(const R& rules) {
  return !R::kOwnFamily && rules.traits.line_wins;
}

// Whether the parts' shortcuts may be used. Each knows only its own rules, so they hold if it alone
// changes the game, or if all parts agree that a line wins.
template <GameRules R>
FOURFALL_INLINE bool shortcuts_hold(const R& rules) {
  return line_wins(rules) || rules.rule_changes() == 1;
}

template <GameRules R>
FOURFALL_NOINLINE bool some_move_wins(const R& rules, const typename R::State& state) {
  bool wins = false;
  rules.moves(state).for_each(
      [&](Move move) { wins = wins || rules.after(state, move).winner() == state.mover; });
  return wins;
}

// Whether the player to move can win with one move.
template <GameRules R>
FOURFALL_INLINE bool wins_at_once(const R& rules, const typename R::State& state) {
  if (!shortcuts_hold(rules)) return some_move_wins(rules, state);
  const auto moves = rules.moves(state);
  if (line_wins(rules) && (moves.drops & threats(rules.geometry, state.own, state.occupied())))
    return true;
  return rules.any_part([&](const auto& part) FOURFALL_INLINE_LAMBDA {
    if (part.kTraits.make_a_drop_game()) return false;
    const std::optional<bool> wins = part.wins_at_once(rules, state, moves);
    return wins ? *wins : some_move_wins(rules, state);
  });
}

// The moves, 1 or 2, of a win within this turn that needs no search, or 0 if there is none such.
template <GameRules R>
FOURFALL_INLINE int quick_win(const R& rules, const typename R::State& state) {
  if (wins_at_once(rules, state)) return 1;
  return shortcuts_hold(rules) && rules.any_part([&](const auto& part) FOURFALL_INLINE_LAMBDA {
    return part.wins_in_two(rules, state);
  })
             ? 2
             : 0;
}

// `quick_win` as a real call. It is large, so sharing one copy saves much time in compiling.
template <GameRules R>
FOURFALL_NOINLINE int call_quick_win(const R& rules, const typename R::State& state) {
  return quick_win(rules, state);
}

// The legal moves that are not dominated. The mover has no quick win.
template <GameRules R>
FOURFALL_INLINE auto useful_moves(const R& rules, const typename R::State& state) {
  auto moves = rules.moves(state);
  if (shortcuts_hold(rules))
    rules.each_part([&](const auto& part)
                        FOURFALL_INLINE_LAMBDA { part.prune_moves(rules, state, moves); });
  return moves;
}

// The follow-ups of `first` that are not dominated, which may be none. `next` is the state after
// it.
template <GameRules R>
FOURFALL_INLINE auto useful_follow_ups(const R& rules, Move first, const typename R::State& next,
                                       Waste waste) {
  auto moves = rules.moves(next);
  if (shortcuts_hold(rules))
    rules.each_part([&](const auto& part)
                        FOURFALL_INLINE_LAMBDA { part.prune_follow_ups(first, waste, moves); });
  return moves;
}

// A lower bound on the moves, by both players, in which `attacker` can force a win, or kNeverWins.
// The game is not over, and the mover has no quick win.
template <GameRules R>
FOURFALL_INLINE int fewest_moves_to_win(const R& rules, const typename R::State& state,
                                        int attacker) {
  const int by_definition = state.mover == attacker ? 2 : 1;
  if (!shortcuts_hold(rules)) return by_definition;
  // Where a line wins, it takes a move of the attacker's own unless some part says otherwise.
  int fewest = line_wins(rules) ? by_definition + 1 : kNeverWins;
  rules.each_part([&](const auto& part) FOURFALL_INLINE_LAMBDA {
    if (!part.kTraits.make_a_drop_game())
      fewest = std::min(fewest, part.fewest_moves_to_win(rules, state, attacker));
  });
  return std::max(fewest, by_definition);
}

// Whether the rest of this game is a drop game, which the drop search can take over.
template <GameRules R>
FOURFALL_INLINE bool has_become_drop_game(const R& rules, const typename R::State& state) {
  const bool unspent = rules.any_part([&](const auto& part) FOURFALL_INLINE_LAMBDA {
    return !part.kTraits.make_a_drop_game() && !part.is_spent(rules, state);
  });
  // That search's keys leave out the strips. It tells whose they are from the number of discs.
  return !unspent && (rules.geometry.origin == 0 ||
                      count_bits(state.occupied() & rules.geometry.cells) % 2 == state.mover);
}

// A guess at how promising `move` is for its player, who is trying to win if `attacking`.
template <GameRules R>
FOURFALL_INLINE int rate_move(const R& rules, const typename R::State& state, Move move,
                              const typename R::State& child, bool attacking) {
  constexpr int kThreat = 50;
  constexpr int kNearThreat = 40;
  constexpr int kAttackerPop = -100;
  constexpr int kDefenderPop = -50;
  int rating = 0;
  if (line_wins(rules)) {
    const auto made = threats(rules.geometry, child.discs_of(state.mover), child.occupied());
    const auto landing = landing_cells(rules.geometry, child.occupied());
    rating = (kThreat * count_bits(made)) +
             (kNearThreat * count_bits(made & (landing | (landing << 1))));
    // The defender gains time by popping, where the attacker mostly loses it.
    if (move.kind == Kind::kPop) rating += attacking ? kAttackerPop : kDefenderPop;
  }
  rules.each_part([&](const auto& part)
                      FOURFALL_INLINE_LAMBDA { rating += part.rate_move(rules, state, child); });
  return rating;
}

// A guess at whether the mover has a threat to answer: the other player would have a quick win.
template <GameRules R>
FOURFALL_INLINE bool is_threatened(const R& rules, const typename R::State& state) {
  const RuleState passed{.mover = static_cast<std::uint8_t>(1 - state.mover),
                         .fields = state.fields};
  return call_quick_win(rules, typename R::State{passed, state.enemy, state.own}) != 0;
}

// The share of `advantage` that comes from the parts.
template <GameRules R>
FOURFALL_INLINE int parts_advantage(const R& rules, const typename R::State& state) {
  int value = 0;
  rules.each_part([&](const auto& part) { value += part.evaluate(rules, state); });
  return value;
}

// A guess at the mover's advantage, in a game that is not over.
template <GameRules R>
int advantage(const R& rules, const typename R::State& state) {
  return parts_advantage(rules, state) +
         (line_wins(rules) ? line_advantage(rules.geometry, state.own, state.enemy,
                                            rules.traits.play_always_ends)
                           : 0);
}

// Whether `advantage` can be trusted. By default it cannot while there is a threat to answer.
template <GameRules R>
bool is_quiet(const R& rules, const typename R::State& state) {
  std::optional<bool> quiet;
  if (rules.any_part(
          [&](const auto& part) { return (quiet = part.is_quiet(rules, state)).has_value(); }))
    return *quiet;
  return !line_wins(rules) || !(threats(rules.geometry, state.enemy, state.occupied()) &
                                landing_cells(rules.geometry, state.occupied()));
}

}  // namespace fourfall::disc
