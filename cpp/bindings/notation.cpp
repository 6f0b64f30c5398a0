#include "bindings/bindings.hpp"
#include "games/errors.hpp"
#include "games/new_game.hpp"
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

py::list rewrite_moves(const Variant& variant, const std::vector<py::str>& lines, bool zero_based,
                       const std::optional<std::string>& separator) {
  const auto game = new_game(std::make_shared<Variant>(variant));
  py::list rewritten;
  for (const py::str& line : lines) {
    game->rewind(0);
    try {
      play_moves(*game, to_utf8(line), {zero_based});
    } catch (const InputError&) {
      rewritten.append(py::none());
      continue;
    }
    const auto outcome = game->outcome();
    rewritten.append(
        py::make_tuple(separator ? joined_moves(*game, *separator) : numbered_moves(*game, 0),
                       outcome ? outcome->winner : -1));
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
