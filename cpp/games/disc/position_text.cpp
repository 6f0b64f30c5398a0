#include "games/disc/position_text.hpp"

#include <optional>
#include <vector>

#include "games/disc/actions.hpp"
#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall::disc {
namespace {

using text::Fields;
using text::quoted;
using text::take_field;

constexpr std::string_view kCellLetters = ".xo";
constexpr std::string_view kPowerLetters = "awdb";

std::string powers_text(std::uint8_t powers) {
  std::string letters;
  for (std::size_t i = 0; i < kPowerLetters.size(); ++i) {
    if ((powers >> i & 1U) != 0) letters += kPowerLetters[i];
  }
  return letters.empty() ? "-" : letters;
}

std::uint8_t read_powers(std::string_view letters) {
  if (letters == "-") return 0;
  unsigned powers = 0;
  for (const char letter : letters) {
    const std::size_t index = kPowerLetters.find(letter);
    if (index == std::string_view::npos || (powers >> index & 1U) != 0) {
      fail_position(
          "a player's powers are the letters a, w, d and b, each at most once, or '-', not " +
          quoted(letters));
    }
    powers |= 1U << index;
  }
  if (powers == 0) fail_position("write '-' for a player who has no power disc left");
  return static_cast<std::uint8_t>(powers);
}

std::vector<std::int8_t> read_grid(const Shape& shape, std::string_view grid) {
  const auto rows = text::split(grid, '/');
  const std::string size = std::to_string(shape.columns) + "x" + std::to_string(shape.rows);
  if (std::ssize(rows) != shape.rows) {
    fail_position("a " + size + " grid has " + std::to_string(shape.rows) +
                  " rows joined by '/', not " + std::to_string(rows.size()));
  }
  std::vector<std::int8_t> cells;
  for (const std::string_view row : rows) {
    if (row.find_first_not_of(kCellLetters) != std::string_view::npos) {
      fail_position("the row " + quoted(row) + " holds something other than 'x', 'o' and '.'");
    }
    if (std::ssize(row) != shape.columns) {
      fail_position("a " + size + " grid has " + std::to_string(shape.columns) +
                    " cells a row, but " + quoted(row) + " has " + std::to_string(row.size()));
    }
    for (const char letter : row)
      cells.push_back(static_cast<std::int8_t>(kCellLetters.find(letter)));
  }
  return cells;
}

// The start state with the discs of `cells`, and x to move.
AnyState place_discs(const Variant& variant, const AnyGeometry& geometry,
                     std::span<const std::int8_t> cells) {
  AnyState state = start_state(variant);
  state.filling = false;
  auto cell = cells.begin();
  for (int row = geometry.rows - 1; row >= 0; --row) {
    for (int column = 0; column < geometry.columns; ++column, ++cell) {
      if (*cell < 0 || *cell > 2) fail_position("a cell must be 0, 1 or 2");
      if (*cell != 0) (*cell == 1 ? state.own : state.enemy) |= cell_at(geometry, column, row);
    }
  }
  const Bits128 discs = state.occupied() & geometry.cells;
  if (const Bits128 floating = discs & ~((discs << 1) | geometry.bottom)) {
    fail_position("a disc floats above an empty cell in column " +
                  std::to_string(column_of(geometry, floating) + 1));
  }
  return state;
}

// In a game with drops only, the discs tell who is to move.
void settle_alternating_turn(const AnyGeometry& geometry, AnyState& state,
                             std::optional<int> stated) {
  const int x_count = count_bits(state.own & geometry.cells);
  const int o_count = count_bits(state.enemy & geometry.cells);
  const int mover = x_count - o_count;
  if (mover < 0 || mover > 1 || stated.value_or(mover) != mover) {
    const std::string counts =
        "x has " + std::to_string(x_count) + " discs and o has " + std::to_string(o_count);
    if (mover < 0 || mover > 1) fail_position(counts + ", which alternate turns cannot give");
    fail_position(counts + ", so it is " + "xo"[mover] + "'s turn");
  }
  if (mover == 1) state.pass_turn();
  if (has_line(geometry, state.own))
    fail_position(std::string(1, "xo"[mover]) + " is to move but already has a line");
}

std::array<std::string_view, 2> for_both_players(const std::string& name, std::string_view value) {
  const auto parts = text::split(value, ',');
  if (parts.size() != 2)
    fail_position(name + " needs x's value, a comma and o's, not " + quoted(value));
  return {parts[0], parts[1]};
}

void read_power_fields(Fields& fields, AnyState& state) {
  if (const auto powers = take_field(fields, "powers")) {
    const auto both = for_both_players("powers", *powers);
    state.powers = {read_powers(both[0]), read_powers(both[1])};
  }
  const auto pending = take_field(fields, "pending");
  if (!pending) return;
  for (const Kind power : {Kind::kWall, Kind::kDouble, Kind::kBomb}) {
    if (*pending == kKindNames[static_cast<int>(power)]) state.pending = power;
  }
  if (!state.follow_up_due())
    fail_position("pending must be wall, double or bomb, not " + quoted(*pending));
  if ((state.powers[state.mover] & power_bit(state.pending)) != 0) {
    fail_position("the " + std::string(*pending) + " is pending, but powers lists it as unused");
  }
}

void check_filling(const AnyGeometry& geometry, const AnyState& state) {
  const Bits128 lowest = lowest_row_of(geometry, landing_cells(geometry, state.occupied()));
  if (!lowest) fail_position("phase=fill is over once the grid is full");
  const int next_row = (lowest_index(lowest) % geometry.stride) + 1;
  if (state.occupied() & geometry.cells & (geometry.bottom << next_row)) {
    fail_position("under phase=fill the heights of the columns differ by at most one");
  }
}

void read_collect_fields(const AnyRules& rules, Fields& fields, AnyState& state) {
  const AnyGeometry& geometry = rules.geometry;
  const auto kept = take_field(fields, "kept");
  const auto holding = take_field(fields, "holding");
  if (const auto phase = take_field(fields, "phase")) {
    if (*phase != "fill") fail_position("phase can only be fill, not " + quoted(*phase));
    if (kept || holding) fail_position("phase=fill cannot go with kept or holding");
    check_filling(geometry, state);
    state.filling = true;
  }
  if (kept) {
    const auto both = for_both_players("kept", *kept);
    for (int player = 0; player < 2; ++player) {
      const int count = text::whole_number(both[player]).value_or(-1);
      if (count < 0 || count > rules.target)
        fail_position("kept counts run from 0 to the target, " + std::to_string(rules.target) +
                      ", not " + quoted(both[player]));
      state.kept[player] = static_cast<std::uint8_t>(count);
    }
    if (state.kept[0] == rules.target && state.kept[1] == rules.target)
      fail_position("both players are at the target");
  }
  if (holding) {
    const int column = text::whole_number(*holding).value_or(0) - 1;
    if (column < 0 || column >= geometry.columns)
      fail_position("holding must be a column from 1 to " + std::to_string(geometry.columns) +
                    ", not " + quoted(*holding));
    if (!(column_cells(geometry, column) & ~state.occupied()))
      fail_position("holding names a full column, so no disc can have come from it");
    state.holding = static_cast<std::uint8_t>(column);
  }
}

Status judge(const AnyRules& rules, const AnyState& state) {
  if (!rules.pop10) return rules.judge_lines(state);
  if (state.kept[state.mover] == rules.target) return Status::kWon;
  return state.kept[1 - state.mover] == rules.target ? Status::kLost : Status::kOpen;
}

}  // namespace

void write_cells(const Shape& shape, const AnyState& state, std::span<std::int8_t> cells) {
  const AnyGeometry geometry(shape);
  auto cell = cells.begin();
  for (int row = geometry.rows - 1; row >= 0; --row) {
    for (int column = 0; column < geometry.columns; ++column) {
      const int bit = bit_index(geometry, column, row);
      *cell++ = static_cast<std::int8_t>((has_bit(state.discs_of(0), bit) ? 1 : 0) +
                                         (has_bit(state.discs_of(1), bit) ? 2 : 0));
    }
  }
}

std::string write_position(const Variant& variant, const AnyState& state) {
  std::vector<std::int8_t> cells(variant.shape.cell_count());
  write_cells(variant.shape, state, cells);
  std::string position;
  for (int index = 0; index < std::ssize(cells); ++index) {
    if (index > 0 && index % variant.shape.columns == 0) position += '/';
    position += kCellLetters[cells[index]];
  }
  position += state.mover == 0 ? " x" : " o";
  if (variant.powerup)
    position += " powers=" + powers_text(state.powers[0]) + "," + powers_text(state.powers[1]);
  if (state.follow_up_due())
    position += " pending=" + std::string(kKindNames[static_cast<int>(state.pending)]);
  if (state.filling) {
    position += " phase=fill";
  } else if (variant.pop10) {
    position += " kept=" + std::to_string(state.kept[0]) + "," + std::to_string(state.kept[1]);
  }
  if (state.holding != kNotHolding) position += " holding=" + std::to_string(state.holding + 1);
  return position;
}

AnyState read_position(const Variant& variant, std::string_view position) {
  const AnyRules rules(variant);
  const std::string lower = text::lowered(position);
  const auto words = text::words(lower);
  if (words.empty()) fail_position("the text is empty");
  AnyState state = place_discs(variant, rules.geometry, read_grid(variant.shape, words[0]));

  std::optional<int> mover;
  if (words.size() > 1 && words[1].find('=') == std::string_view::npos) {
    if (words[1] != "x" && words[1] != "o")
      fail_position("the player to move must be x or o, not " + quoted(words[1]));
    mover = words[1] == "x" ? 0 : 1;
  }
  if (variant.drops_only()) {
    settle_alternating_turn(rules.geometry, state, mover);
  } else if (!mover) {
    fail_position("the player to move, x or o, must follow the grid in " + variant.name());
  } else if (*mover == 1) {
    state.pass_turn();
  }

  Fields fields = text::position_fields(std::span(words).subspan(mover ? 2 : 1));
  if (variant.powerup) read_power_fields(fields, state);
  if (variant.pop10) read_collect_fields(rules, fields, state);
  if (!fields.empty())
    fail_position(variant.name() + " has no field " + quoted(fields.begin()->first));
  state.status = judge(rules, state);
  return state;
}

AnyState read_cells(const Variant& variant, std::span<const std::int8_t> cells) {
  const AnyRules rules(variant);
  AnyState state = place_discs(variant, rules.geometry, cells);
  settle_alternating_turn(rules.geometry, state, std::nullopt);
  state.status = judge(rules, state);
  return state;
}

}  // namespace fourfall::disc
