#include "bindings/gil.hpp"
#include "search/book_builder.hpp"

namespace fourfall::bindings {
namespace {

using book::Book;
using book::Frontier;
using book::Index;

std::shared_ptr<Book> new_book(const Variant& variant, int depth, const py::bytes& packed) {
  return std::make_shared<Book>(Index(variant, depth), std::string(packed));
}

std::unique_ptr<Frontier> new_frontier(const Variant& variant, int depth) {
  const WithoutGil no_gil;
  return std::make_unique<Frontier>(Index(variant, depth), no_gil.signal_check());
}

py::tuple most_bytes(const Variant& variant, int depth) {
  const auto bounds = book::memory_bounds(Index(variant, depth));
  return py::make_tuple(bounds.frontier, bounds.book);
}

py::bytes complete(const Frontier& frontier, const py::bytes& scores) {
  const auto values = as_int8(scores);
  std::string packed;
  {
    const WithoutGil no_gil;
    packed = frontier.complete(values, no_gil.signal_check()).packed();
  }
  return packed;
}

void check_consistency(const Book& book) {
  const WithoutGil no_gil;
  book::check_consistency(book, no_gil.signal_check());
}

}  // namespace

void bind_book(py::module_& module) {
  bind_class<Book, std::shared_ptr<Book>>(module, "Book", "The scores of early positions.")
      .def(py::init(&new_book), py::arg("variant"), py::arg("depth"), py::arg("packed"))
      .def(
          "counts", [](const Book& book) { return book.counts(); },
          "How many scores there are for each count of discs.")
      .def("check_consistency", &check_consistency);

  bind_class<Frontier>(module, "Frontier", "The positions that must be searched to make a book.")
      .def(py::init(&new_frontier), py::arg("variant"), py::arg("depth"))
      .def("__len__", [](const Frontier& frontier) { return frontier.size(); })
      .def_static("most_bytes", &most_bytes, py::arg("variant"), py::arg("depth"),
                  "Upper bounds on the memory of a frontier with its scores, and of its book.")
      .def("complete", &complete, py::arg("scores"),
           "The packed scores of the whole book, from a byte for each position.");
}

}  // namespace fourfall::bindings
