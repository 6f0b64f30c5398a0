#include "bindings/bindings.hpp"
#include "notation/scanner.hpp"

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

}  // namespace

void bind_notation(py::module_& module) {
  py::class_<Scanner>(module, "Scanner", py::module_local(), py::is_final(),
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
