#include "bindings/bindings.hpp"
#include "games/errors.hpp"
#include "games/new_game.hpp"
#include "text/digit_run.hpp"
#include "text/move_list.hpp"
#include "text/scanner.hpp"

namespace fourfall::bindings {
namespace {

using notation::RawRecord;
using notation::Scanner;

py::list to_list(const std::vector<RawRecord>& records) {
  py::list converted;
  for (const RawRecord& record : records) {
    if (record.fault) {
      converted.append(py::make_tuple(record.fault->line, py::dict(), py::list(),
                                      from_utf8(record.fault->cause)));
      continue;
    }
    py::dict tags;
    for (const notation::Tag& tag : record.tags) tags[from_utf8(tag.name)] = from_utf8(tag.value);
    py::list items;
    for (const notation::Item& item : record.items)
      items.append(py::make_tuple(static_cast<int>(item.kind), from_utf8(item.text), item.line));
    converted.append(py::make_tuple(record.line, tags, items, py::none()));
  }
  return converted;
}

constexpr int kOpenGame = -1;

// What `joined_moves` or `numbered_moves` gives for the game of a legal run of digits.
std::string rewritten_digits(std::string_view digits, bool zero_based,
                             const std::optional<std::string>& separator) {
  std::string moves;
  for (std::size_t ply = 0; ply < digits.size(); ++ply) {
    if (ply > 0) moves += separator ? std::string_view(*separator) : " ";
    if (!separator && ply % 2 == 0) moves.append(std::to_string((ply / 2) + 1)).append(". ");
    moves += static_cast<char>(digits[ply] + (zero_based ? 1 : 0));
  }
  return moves;
}

py::list rewrite_moves(const Variant& variant, const std::vector<py::str>& lines, bool zero_based,
                       const std::optional<std::string>& separator) {
  const auto game = new_game(std::make_shared<Variant>(variant));
  std::optional<disc::DigitRunReader> digit_runs;
  if (variant.has_digit_runs()) digit_runs.emplace(variant, zero_based);
  py::list rewritten;
  for (const py::str& line : lines) {
    const std::string moves = to_utf8(line);
    if (const auto state = digit_runs ? digit_runs->state_after(moves) : std::nullopt) {
      const int unwon = std::ssize(moves) == variant.shape.cell_count() ? kNobody : kOpenGame;
      const auto winner = state->winner();
      rewritten.append(py::make_tuple(rewritten_digits(moves, zero_based, separator),
                                      winner ? *winner + 1 : unwon));
      continue;
    }
    game->rewind(0);
    try {
      play_moves(*game, moves, {zero_based});
    } catch (const InputError&) {
      rewritten.append(py::none());
      continue;
    }
    const auto outcome = game->outcome();
    rewritten.append(
        py::make_tuple(separator ? joined_moves(*game, *separator) : numbered_moves(*game, 0),
                       outcome ? outcome->winner : kOpenGame));
  }
  return rewritten;
}

}  // namespace

void bind_notation(py::module_& module) {
  module.attr("MAX_TOKEN_BYTES") = kMaxTokenBytes;
  module.attr("MAX_RECORD_BYTES") = notation::kMaxRecordBytes;
  module.attr("MAX_VARIATION_DEPTH") = notation::kMaxDepth;
  module.def("rewrite_moves", &rewrite_moves, py::arg("variant"), py::arg("lines"),
             py::arg("zero_based"), py::arg("separator"),
             "For each line of moves: its tokens, joined or else numbered, and the winner, which "
             "is 0 for a draw and -1 for an open game. None for a line that does not replay.");
  bind_class<Scanner>(module, "Scanner",
                      "Splits notation into records of (line, tags, [(kind, text, line)], fault).")
      .def(py::init<>())
      .def(
          "feed",
          [](Scanner& scanner, const py::str& text) {
            return to_list(scanner.feed(to_utf8(text)));
          },
          py::arg("text"))
      .def("finish", [](Scanner& scanner) { return to_list(scanner.finish()); });
}

}  // namespace fourfall::bindings
