// Pop 10 in words: its fields in position text, its status lines and its refusals.
#include "games/disc/parts/pop10.hpp"

#include "games/variant_names.hpp"

namespace fourfall::disc {
namespace {

void check_filling(const AnyGeometry& geometry, const AnyState& state) {
  const Bits128 lowest = Pop10::lowest_row_of(geometry, landing_cells(geometry, state.occupied()));
  if (!lowest) fail_position("phase=fill is over once the grid is full");
  const int next_row = (lowest_index(lowest) % geometry.stride) + 1;
  if (state.occupied() & geometry.cells & (geometry.bottom << next_row))
    fail_position("under phase=fill the heights of the columns differ by at most one");
}

}  // namespace

void Pop10::check_options(Variant& variant) {
  const int most = most_target(variant.shape);
  if (variant.option("target") > most) {
    fail_variant("pop10 on a grid of under 20 cells needs a target from 1 to " +
                 std::to_string(most) + suggest("target=" + std::to_string(most)));
  }
}

std::optional<std::string> Pop10::why_illegal(const AnyGeometry& geometry, const AnyState& state,
                                              Move move) {
  if (move.kind != Kind::kDrop) {
    if (is_filling(state)) return "the grid is still being filled";
    if (is_holding(state)) return "the held disc must be dropped first";
    if (move.kind == Kind::kPass) return "a player who can pop may not pass";
    return std::nullopt;
  }
  if (!is_filling(state) && !is_holding(state)) return "a pop is due, as no disc is held";
  if (!has_bit(geometry.cells, move.bit)) return std::nullopt;
  return is_filling(state) ? "the lowest row must be filled first"
                           : "the held disc must go into another column while one has room";
}

std::string Pop10::write_fields(const AnyState& state) {
  if (is_filling(state)) return " phase=fill";
  return " kept=" + std::to_string(kept(state, 0)) + "," + std::to_string(kept(state, 1)) +
         (is_holding(state) ? " holding=" + std::to_string(state.get(kHolding)) : "");
}

void Pop10::read_fields(const AnyGeometry& geometry, text::Fields& fields, AnyState& state) const {
  const auto counts = text::take_field(fields, "kept");
  const auto holding = text::take_field(fields, "holding");
  const auto phase = text::take_field(fields, "phase");
  state.set(kFilling, phase ? 1 : 0);
  if (phase) {
    if (*phase != "fill") fail_position("phase can only be fill, not " + text::quoted(*phase));
    if (counts || holding) fail_position("phase=fill cannot go with kept or holding");
    check_filling(geometry, state);
  }
  if (counts) {
    const auto both = text::for_both_players("kept", *counts);
    for (int player = 0; player < 2; ++player) {
      const int count = text::whole_number(both[player]).value_or(-1);
      if (count < 0 || count > target_)
        fail_position("kept counts run from 0 to the target, " + std::to_string(target_) +
                      ", not " + text::quoted(both[player]));
      state.set(kept_field(player), count);
    }
    if (kept(state, 0) == target_ && kept(state, 1) == target_)
      fail_position("both players are at the target");
  }
  if (holding) {
    const int column = text::whole_number(*holding).value_or(0);
    if (column < 1 || column > geometry.columns)
      fail_position("holding must be a column from 1 to " + std::to_string(geometry.columns) +
                    ", not " + text::quoted(*holding));
    if (!(column_cells(geometry, column - 1) & ~state.occupied()))
      fail_position("holding names a full column, so no disc can have come from it");
    state.set(kHolding, column);
  }
}

void Pop10::describe(const AnyState& state, std::vector<std::string>& lines) const {
  lines.push_back(is_filling(state) ? "filling the grid"
                                    : "discs kept: x " + std::to_string(kept(state, 0)) + ", o " +
                                          std::to_string(kept(state, 1)) + " (target " +
                                          std::to_string(target_) + ")");
  if (is_holding(state))
    lines.push_back("holding a disc from column " + std::to_string(state.get(kHolding)));
}

}  // namespace fourfall::disc
