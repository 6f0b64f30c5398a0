// Replays a bare run of column digits, such as 4453, without keeping a game.
#pragma once

#include <optional>
#include <string_view>

#include "games/disc/rules.hpp"

namespace fourfall::disc {

// The variant must have digit runs. Gives nothing if a move is not legal, and leaves it to
// `play_moves` to say why.
class DigitRunReader {
 public:
  DigitRunReader(const Variant& variant, bool zero_based)
      : rules_(variant), start_(start_state(variant)), first_digit_(zero_based ? '0' : '1') {}

  [[nodiscard]] std::optional<AnyState> state_after(std::string_view digits) const {
    if (digits.empty()) return start_;
    AnyState state = start_;
    for (const char digit : digits.substr(0, digits.size() - 1)) {
      const Bits128 cell = landing_cell(state, digit);
      if (!cell) return std::nullopt;
      state.own |= cell;
      state.end_turn(Status::kOpen);
    }
    // Discs stay put, so a line that ended the game at any earlier move is still there.
    const Bits128 last = landing_cell(state, digits.back());
    if (!last || rules_.judge(state) != Status::kOpen) return std::nullopt;
    return rules_.after(state, {Kind::kDrop, static_cast<std::uint8_t>(lowest_index(last))});
  }

 private:
  [[nodiscard]] Bits128 landing_cell(const AnyState& state, char digit) const {
    const int column = digit - first_digit_;
    if (column < 0 || column >= rules_.geometry.columns) return {};
    return landing_cells(rules_.geometry, state.occupied()) & column_cells(rules_.geometry, column);
  }

  AnyRules rules_;
  AnyState start_;
  char first_digit_;
};

}  // namespace fourfall::disc
