// Pop 10: fill the grid, then collect discs by popping them out of lines.
#pragma once

#include "games/disc/part.hpp"
#include "games/disc/pop.hpp"
#include "games/disc/prospects.hpp"

namespace fourfall::disc {

struct Pop10 : Part {
  static constexpr std::string_view kName = "pop10";
  static constexpr Traits kTraits{.mirror_symmetric = true};
  static constexpr bool kOwnFamily = true;

  // The discs that a player has kept; the column, from 1, of the disc that the mover holds; and
  // whether the grid is still being filled.
  static constexpr StateField kept_field(int player) { return {6U * player, 6}; }
  static constexpr StateField kHolding{12, 5};
  static constexpr StateField kFilling{17, 1};
  static constexpr StateField kColumnField = kHolding;
  static constexpr std::uint32_t kOneWayFields = StateField{0, 12}.mask() | kFilling.mask();
  static constexpr std::uint32_t kFields = kOneWayFields | kHolding.mask();

  static CatalogueEntry entry() {
    return {
        .description = "Pop 10: fill the grid, then pop discs out of lines",
        .aliases = {"popten"},
        .combines_with = {"five"},
        .combining_rule = "pop10 has another goal and no free drops, so it combines only with five",
        .options = {{.name = "target",
                     .help = "10: the discs to keep, up to half the cells",
                     .usual = 10,
                     .least = 1,
                     .most = &most_target}},
        .moves = {{Kind::kPop, "pop"}, {Kind::kPass, "pass"}},
        .win_reason = "target",
        .win_words = "by reaching the target"};
  }

  static int kept(const RuleState& state, int player) { return state.get(kept_field(player)); }
  static bool is_holding(const RuleState& state) { return state.get(kHolding) != 0; }
  static bool is_filling(const RuleState& state) { return state.get(kFilling) != 0; }

  // Those of the `landing` cells that are in the lowest row that has any.
  template <class G, class Bits = typename G::Bits>
  static FOURFALL_INLINE Bits lowest_row_of(const G& geometry, Bits landing) {
    Bits row = geometry.bottom;
    while (landing && !(landing & row)) row = row << 1;
    return landing & row;
  }

  // The bottom discs that their owner would keep on popping them.
  template <class G, class Bits = typename G::Bits>
  static FOURFALL_INLINE Bits keepable(const G& geometry, Bits discs) {
    // A rising line meets the bottom row with its first disc, and a falling one with its last.
    Bits level = line_starts(geometry, discs, geometry.stride);
    Bits falling = line_starts(geometry, discs, geometry.stride - 1);
    for (int length = 1; length < connect_of(geometry); ++length) {
      level |= level << geometry.stride;
      falling = falling << (geometry.stride - 1);
    }
    return geometry.bottom & (level | falling | line_starts(geometry, discs, 1) |
                              line_starts(geometry, discs, geometry.stride + 1));
  }

  void configure(const Variant& variant) { target_ = *variant.option("target"); }

  void start(const auto& /*rules*/, auto& state) const { state.set(kFilling, 1); }

  FOURFALL_INLINE void edit_moves(const auto& rules, const auto& state, auto& moves) const {
    const auto& geometry = rules.geometry;
    if (is_holding(state)) {
      if (const auto elsewhere = moves.drops & ~column_cells(geometry, state.get(kHolding) - 1))
        moves.drops = elsewhere;
    } else if (is_filling(state)) {
      moves.drops = lowest_row_of(geometry, moves.drops);
    } else {
      const auto pops = state.own & geometry.bottom;
      moves = {.pops = pops, .kinds_without_column = pops ? 0 : bit_of(Kind::kPass)};
    }
  }

  template <class Bits>
  FOURFALL_INLINE bool play(const auto& rules, State<Bits>& state, Move move) const {
    const auto& geometry = rules.geometry;
    const Bits cell = single_bit<Bits>(move.bit);
    if (move.kind == Kind::kPop) {
      const bool keeps = static_cast<bool>(cell & keepable(geometry, state.own));
      pop_out(geometry, state, cell);
      if (keeps) {
        state.set(kept_field(state.mover), kept(state, state.mover) + 1);
        if (kept(state, state.mover) == target_) state.end_turn(Status::kLost);
      } else {
        state.set(kHolding, 1 + count_bits(geometry.bottom & (cell - Bits{1})));
      }
      return true;
    }
    if (move.kind == Kind::kDrop) {
      state.own |= cell;
      state.set(kHolding, 0);
      if (!(geometry.cells & ~state.occupied())) state.set(kFilling, 0);
    }
    state.pass_turn();
    return true;
  }

  [[nodiscard]] Status judge(const auto& state, Status /*by_lines*/) const {
    if (kept(state, state.mover) == target_) return Status::kWon;
    return kept(state, 1 - state.mover) == target_ ? Status::kLost : Status::kOpen;
  }

  FOURFALL_INLINE std::optional<bool> wins_at_once(const auto& rules, const auto& state,
                                                   const auto& moves) const {
    return kept(state, state.mover) + 1 == target_ && moves.pops &&
           keepable(rules.geometry, state.own);
  }

  // Each disc still to be kept takes a pop, and must be somewhere to be popped from.
  [[nodiscard]] FOURFALL_INLINE int fewest_moves_to_win(const auto& rules, const auto& state,
                                                        int attacker) const {
    const auto& geometry = rules.geometry;
    const int missing = target_ - kept(state, attacker);
    if (is_filling(state)) return missing + count_bits(geometry.cells & ~state.occupied());
    const bool holds_one = state.mover == attacker && is_holding(state);
    if (count_bits(state.discs_of(attacker) & geometry.cells) + (holds_one ? 1 : 0) < missing)
      return kNeverWins;
    if (state.mover != attacker) return missing + 1;
    // Without a disc to keep now, this turn ends and the defender has one, each of a move or more.
    return missing + (!holds_one && keepable(geometry, state.own) ? 0 : 2);
  }

  [[nodiscard]] FOURFALL_INLINE int rate_move(const auto& rules, const auto& state,
                                              const auto& child) const {
    constexpr int kKept = 300;
    constexpr int kKeepable = 50;
    return (kKept * kept(child, state.mover)) +
           (kKeepable * count_bits(keepable(rules.geometry, child.discs_of(state.mover))));
  }

  // Discs come round again, so what counts is how close together a player's own lie.
  [[nodiscard]] int evaluate(const auto& rules, const auto& state) const {
    constexpr int kKept = 90;
    constexpr int kKeepable = 25;
    constexpr int kOnBottom = 4;
    const auto& geometry = rules.geometry;
    const auto prospects = [&](int player) {
      const auto discs = state.discs_of(player);
      return (kKept * kept(state, player)) + (kKeepable * count_bits(keepable(geometry, discs))) +
             (kOnBottom * count_bits(discs & geometry.bottom)) +
             (line_prospects(geometry, discs, geometry.cells | discs) / 4);
    };
    return prospects(state.mover) - prospects(1 - state.mover);
  }

  // A bit for each disc that a player still needs, up to 16, and one for the column held.
  [[nodiscard]] Bits64 network_facts(const RuleState& state) const {
    const auto needs = [&](int player) {
      return (Bits64{1} << std::min(target_ - kept(state, player), 16)) - 1;
    };
    return needs(state.mover) | needs(1 - state.mover) << 16 |
           Bits64{is_filling(state) ? 1U : 0U} << 32 | Bits64{1} << (33 + state.get(kHolding));
  }

  [[nodiscard]] std::optional<bool> is_quiet(const auto& rules, const auto& state) const {
    return is_filling(state) || (!is_holding(state) && !keepable(rules.geometry, state.own));
  }

  void add_to_layout(const auto& rules, ObservationLayout& layout) const {
    layout.push_back({"kept", {2}, target_});
    layout.push_back({"filling", {1}, 1});
    layout.push_back({"holding", {rules.geometry.columns}, 1});
  }

  FOURFALL_INLINE void observe(const auto& rules, const auto& state, int viewer,
                               RowWriter& out) const {
    out.number(kept(state, viewer));
    out.number(kept(state, 1 - viewer));
    out.number(state.get(kFilling));
    out.one_of(rules.geometry.columns, state.get(kHolding) - 1);
  }

  // In pop10.cpp.
  static void check_options(Variant& variant);
  static std::optional<std::string> why_illegal(const AnyGeometry& geometry, const AnyState& state,
                                                Move move);
  static std::string write_fields(const AnyState& state);
  void read_fields(const AnyGeometry& geometry, text::Fields& fields, AnyState& state) const;
  void describe(const AnyState& state, std::vector<std::string>& lines) const;

 private:
  static int most_target(const Shape& shape) { return shape.cell_count() / 2; }

  int target_ = 0;
};

}  // namespace fourfall::disc
