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

constexpr std::string_view kCellLetters = ".xo";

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
AnyState place_discs(const AnyRules& rules, std::span<const std::int8_t> cells) {
  const AnyGeometry& geometry = rules.geometry;
  AnyState state = start_state(rules);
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
  const AnyRules rules(variant);
  std::string position;
  for (int index = 0; index < std::ssize(cells); ++index) {
    if (index > 0 && index % variant.shape.columns == 0) position += '/';
    position += kCellLetters[cells[index]];
  }
  position += state.mover == 0 ? " x" : " o";
  rules.each_part([&](const auto& part) { position += part.write_fields(state); });
  return position;
}

AnyState read_position(const Variant& variant, std::string_view position) {
  const AnyRules rules(variant);
  const std::string lower = text::lowered(position);
  const auto words = text::words(lower);
  if (words.empty()) fail_position("the text is empty");
  AnyState state = place_discs(rules, read_grid(variant.shape, words[0]));

  std::optional<int> mover;
  if (words.size() > 1 && words[1].find('=') == std::string_view::npos) {
    if (words[1] != "x" && words[1] != "o")
      fail_position("the player to move must be x or o, not " + quoted(words[1]));
    mover = words[1] == "x" ? 0 : 1;
  }
  if (variant.is_drop_game()) {
    settle_alternating_turn(rules.geometry, state, mover);
  } else if (!mover) {
    fail_position("the player to move, x or o, must follow the grid in " + variant.name());
  } else if (*mover == 1) {
    state.pass_turn();
  }

  Fields fields = text::position_fields(std::span(words).subspan(mover ? 2 : 1));
  rules.each_part([&](const auto& part) { part.read_fields(rules.geometry, fields, state); });
  if (!fields.empty())
    fail_position(variant.name() + " has no field " + quoted(fields.begin()->first));
  state.status = rules.judge(state);
  return state;
}

AnyState read_cells(const Variant& variant, std::span<const std::int8_t> cells) {
  const AnyRules rules(variant);
  AnyState state = place_discs(rules, cells);
  settle_alternating_turn(rules.geometry, state, std::nullopt);
  state.status = rules.judge(state);
  return state;
}

}  // namespace fourfall::disc
