#include "games/disc/typed_move.hpp"

#include <algorithm>

#include "games/errors.hpp"
#include "games/strings.hpp"
#include "games/variant.hpp"

namespace fourfall::disc {
namespace {

constexpr bool is_letter(char c) { return text::to_lower(c) >= 'a' && text::to_lower(c) <= 'z'; }

[[noreturn]] void fail_malformed(std::string_view& word, const std::string& cause) {
  word = {};
  fail_notation(cause);
}

int read_column_number(std::string_view& word, int columns, bool zero_based) {
  const bool wide = columns > kWidestWithSingleDigits;
  const auto number = text::consume_number(word, wide ? std::string_view::npos : 1);
  if (!number) fail_malformed(word, "a column number must follow");
  const int first = zero_based ? 0 : 1;
  if (*number < first || *number >= first + columns) {
    fail_move("the columns are " + std::to_string(first) + " to " +
              std::to_string(first + columns - 1) +
              (wide && *number > kMaxColumns ? ", and on a grid this wide the moves need separators"
                                             : ""));
  }
  return *number - first;
}

TypedMove read_lettered(std::string_view& word, int columns) {
  // A run with a letter that no grid has is a word, not a list of columns.
  const auto run =
      word.substr(0, std::ranges::find_if_not(word.substr(0, 16), is_letter) - word.begin());
  if (run.empty() ||
      std::ranges::any_of(run, [](char c) { return text::to_lower(c) - 'a' >= kMaxColumns; })) {
    fail_malformed(word, "it is not a column number, a column letter or the name of a move");
  }
  const int column = text::to_lower(word.front()) - 'a';
  word.remove_prefix(1);
  const auto row = text::consume_number(word);
  if (column >= columns)
    fail_move(std::string("the columns are a to ") + static_cast<char>('a' + columns - 1));
  return {{Kind::kDrop, column}, row ? std::optional(*row - 1) : std::nullopt};
}

}  // namespace

TypedMove read_typed_move(std::string_view& word, int columns, bool zero_based) {
  if (text::is_digit(word.front()))
    return {{Kind::kDrop, read_column_number(word, columns, zero_based)}, {}};
  for (const CatalogueEntry& game : catalogue()) {
    for (const MoveWord& move : game.moves) {
      if (!text::consume(word, move.word)) continue;
      return {
          {move.kind, takes_column(move.kind) ? read_column_number(word, columns, zero_based) : 0},
          {},
          move.word};
    }
  }
  // On the widest grid, p is a column.
  if (columns < kMaxColumns && text::consume(word, "p")) {
    return {{Kind::kPop, read_column_number(word, columns, zero_based)}, {}, "pop"};
  }
  return read_lettered(word, columns);
}

bool is_move_without_column(std::string_view word) {
  return std::ranges::any_of(catalogue(), [&](const CatalogueEntry& game) {
    return std::ranges::any_of(game.moves, [&](const MoveWord& move) {
      return move.word == word && !takes_column(move.kind);
    });
  });
}

}  // namespace fourfall::disc
