// Power Up: each player has four power discs to use once, three of which earn a follow-up move.
#pragma once

#include <array>

#include "games/disc/part.hpp"
#include "games/disc/pop.hpp"

namespace fourfall::disc {

struct PowerUp : Part {
  static constexpr std::string_view kName = "powerup";
  static constexpr Traits kTraits{
      .line_wins = true, .play_always_ends = true, .mirror_symmetric = true};

  static constexpr Kind kAnvil{2};
  static constexpr Kind kWall{3};
  static constexpr Kind kDouble{4};
  static constexpr Kind kBomb{5};
  static constexpr std::array kPowers{kAnvil, kWall, kDouble, kBomb};
  static constexpr std::array<std::string_view, 4> kWords{"anvil", "wall", "double", "bomb"};

  // A player's unused powers, a bit for each; and the kind whose follow-up is due, or 0.
  static constexpr StateField unused_field(int player) { return {4U * player, 4}; }
  static constexpr StateField kPending{8, 3};
  static constexpr std::uint32_t kOneWayFields = StateField{0, 8}.mask();
  static constexpr std::uint32_t kFields = kOneWayFields | kPending.mask();

  static CatalogueEntry entry() {
    return {.description = "Power Up: an anvil, a wall, a double and a bomb each",
            .combines_with = {"popout", "five"},
            .moves = {{Kind::kPop, "pop"},
                      {kAnvil, word_of(kAnvil)},
                      {kWall, word_of(kWall)},
                      {kDouble, word_of(kDouble)},
                      {kBomb, word_of(kBomb)},
                      {Kind::kPass, "pass"}},
            .drop_search_share = 0.125};
  }

  // The player's unused powers, as a set of kinds.
  static unsigned unused(const RuleState& state, int player) {
    return static_cast<unsigned>(state.get(unused_field(player))) << static_cast<unsigned>(kAnvil);
  }
  static Kind pending(const RuleState& state) { return static_cast<Kind>(state.get(kPending)); }
  static bool follow_up_due(const RuleState& state) { return state.get(kPending) != 0; }

  void configure(const Variant& variant) { own_pops_ = variant.has("popout"); }

  void start(const auto& /*rules*/, auto& state) const { state.fields |= kOneWayFields; }

  FOURFALL_INLINE void edit_moves(const auto& rules, const auto& state, auto& moves) const {
    const auto quiet_drops = [&]() FOURFALL_INLINE_LAMBDA {
      return moves.drops & ~threats(rules.geometry, state.own, state.occupied());
    };
    if (!follow_up_due(state)) {
      const unsigned powers = unused(state, state.mover);
      moves.kinds_on_drops |= powers & ~bit_of(kWall);
      moves.kinds_on_other_cells = powers & bit_of(kWall);
      if (moves.kinds_on_other_cells != 0) moves.other_cells = quiet_drops();
    } else if (pending(state) == kBomb) {
      moves = {.pops = state.enemy & rules.geometry.bottom,
               .kinds_without_column = bit_of(Kind::kPass)};
    } else {
      moves = {.drops = pending(state) == kWall ? quiet_drops() : moves.drops,
               .kinds_without_column = bit_of(Kind::kPass)};
    }
  }

  template <class Bits>
  FOURFALL_INLINE bool play(const auto& rules, State<Bits>& state, Move move) const {
    state.set(kPending, 0);
    if (move.kind < kAnvil || move.kind > kBomb) return false;
    state.fields &= ~(1U << (unused_field(state.mover).shift + index_of(move.kind)));
    const Bits landing = single_bit<Bits>(move.bit);
    if (move.kind == kAnvil) {
      const Bits column = marked_columns(rules.geometry, landing);
      state.own = (state.own & ~column) | (column & rules.geometry.bottom);
      state.enemy &= ~column;
    } else {
      state.own |= landing;
    }
    const bool line = has_line(rules.geometry, state.own);
    if (line || move.kind == kAnvil) {
      rules.end_turn(state, line ? Status::kLost : Status::kOpen);
    } else {
      state.set(kPending, static_cast<int>(move.kind));
    }
    return true;
  }

  // A double or a bomb makes a line only where a plain drop would.
  template <class Bits>
  FOURFALL_INLINE std::optional<bool> wins_at_once(const auto& rules, const State<Bits>& state,
                                                   const auto& moves) const {
    using Word = Lanes<Bits>;
    const auto& geometry = rules.geometry;
    if (pending(state) == kBomb) return pop_gives_line(geometry, state.own, moves.pops);
    return (moves.kinds_on_drops & bit_of(kAnvil)) != 0 &&
           any_gives_line(geometry, moves.drops, [&](Word column) {
             return (Word(state.own) & ~column) | (column & Word(geometry.bottom));
           });
  }

  template <class Bits>
  [[nodiscard]] FOURFALL_INLINE bool wins_in_two(const auto& rules,
                                                 const State<Bits>& state) const {
    const auto& geometry = rules.geometry;
    const Bits landing = landing_cells(geometry, state.occupied());
    if (follow_up_due(state) || !landing) return false;
    const unsigned powers = unused(state, state.mover);
    return ((powers & bit_of(kDouble)) != 0 && double_wins(geometry, state, landing)) ||
           ((powers & bit_of(kBomb)) != 0 && bomb_wins(geometry, state, landing));
  }

  // Each rule rests on this: an unused power only adds to its owner's choices.
  FOURFALL_INLINE void prune_moves(const auto& /*rules*/, const auto& /*state*/,
                                   auto& moves) const {
    // Two drops that make no line can be played with the wall, and a double kept can do all that a
    // wall can.
    if (moves.kinds_on_other_cells != 0) moves.kinds_on_drops &= ~bit_of(kDouble);
  }

  template <class Bits>
  FOURFALL_INLINE void prune_follow_ups(Move first, Waste waste, MoveSet<Bits>& moves) const {
    // Two drops that make no line give the same position in either order.
    if (first.kind == kWall || first.kind == kDouble)
      moves.drops &= ~(single_bit<Bits>(first.bit) - Bits{1});
    // A power and then a pass is a plain drop that has used the power up.
    if (waste == Waste::kLeaveOut) moves.kinds_without_column &= ~bit_of(Kind::kPass);
  }

  // Adds no bound: hints.hpp takes the least over all parts, so this leaves the usual one. That is
  // sound because `wins_in_two` finds every quicker win.
  [[nodiscard]] int fewest_moves_to_win(const auto& /*rules*/, const auto& /*state*/,
                                        int /*attacker*/) const {
    return kNeverWins;
  }

  [[nodiscard]] bool is_spent(const auto& /*rules*/, const auto& state) const {
    return (state.fields & kFields) == 0;
  }

  [[nodiscard]] int rate_move(const auto& /*rules*/, const auto& /*state*/,
                              const auto& child) const {
    constexpr int kEarnsFollowUp = 30;
    return follow_up_due(child) ? kEarnsFollowUp : 0;
  }

  // The double is worth most, since it wins outright from two discs short.
  [[nodiscard]] int evaluate(const auto& /*rules*/, const auto& state) const {
    constexpr std::array kWorth{45, 55, 90, 45};
    constexpr int kFollowUpDue = -25;
    int value = follow_up_due(state) ? kFollowUpDue : 0;
    for (const Kind power : kPowers) {
      const auto held = [&](int player) {
        return (unused(state, player) & bit_of(power)) != 0 ? 1 : 0;
      };
      value += kWorth[index_of(power)] * (held(state.mover) - held(1 - state.mover));
    }
    return value;
  }

  [[nodiscard]] static Bits64 network_facts(const RuleState& state) {
    return state.get(unused_field(state.mover)) | state.get(unused_field(1 - state.mover)) << 4 |
           state.get(kPending) << 8;
  }

  [[nodiscard]] std::optional<bool> is_quiet(const auto& /*rules*/, const auto& state) const {
    return !follow_up_due(state);
  }

  void add_to_layout(const auto& /*rules*/, ObservationLayout& layout) const {
    layout.push_back({"powers", {2, 4}, 1});
    layout.push_back({"pending", {3}, 1});
  }

  FOURFALL_INLINE void observe(const auto& /*rules*/, const auto& state, int viewer,
                               RowWriter& out) const {
    for (const int player : {viewer, 1 - viewer}) {
      for (int power = 0; power < 4; ++power)
        out.number(state.get(unused_field(player)) >> power & 1);
    }
    out.one_of(3, state.get(kPending) - static_cast<int>(kWall));
  }

  // In powerup.cpp.
  [[nodiscard]] std::optional<std::string> why_illegal(const AnyGeometry& geometry,
                                                       const AnyState& state, Move move) const;
  static std::string write_fields(const AnyState& state);
  static void read_fields(const AnyGeometry& geometry, text::Fields& fields, AnyState& state);
  static void describe(const AnyState& state, std::vector<std::string>& lines);

  static constexpr int index_of(Kind power) {
    return static_cast<int>(power) - static_cast<int>(kAnvil);
  }
  static constexpr std::string_view word_of(Kind power) { return kWords[index_of(power)]; }

 private:
  // Whether some drop leaves a second one that makes a line.
  template <class G, class Bits>
  static FOURFALL_INLINE bool double_wins(const G& geometry, const State<Bits>& state,
                                          Bits landing) {
    using Word = Lanes<Bits>;
    return any_lane(landing, [&](Word drop) FOURFALL_INLINE_LAMBDA {
      const Word occupied = Word(state.occupied()) | drop;
      return threats(geometry, Word(state.own) | drop, occupied) &
             landing_cells(geometry, occupied);
    });
  }

  // Whether some pop makes a line, by itself or with the bomb, which falls too if it is in that
  // column.
  template <class G, class Bits>
  static FOURFALL_INLINE bool bomb_wins(const G& geometry, const State<Bits>& state, Bits landing) {
    using Word = Lanes<Bits>;
    return any_lane(state.enemy & geometry.bottom, [&](Word pop) FOURFALL_INLINE_LAMBDA {
      const Word column = marked_columns(geometry, pop);
      const Word own = fallen(Word(state.own), column);
      return line_starts(geometry, own) |
             (threats(geometry, own, fallen(Word(state.occupied()), column)) &
              fallen(Word(landing), column));
    });
  }

  bool own_pops_ = false;
};

}  // namespace fourfall::disc
