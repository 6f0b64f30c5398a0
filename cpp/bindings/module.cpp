#include <array>

#include "bindings/bindings.hpp"
#include "games/errors.hpp"

namespace fourfall::bindings {
namespace {

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  constexpr std::array kClassNames{"NotationError", "IllegalMoveError", "PositionError",
                                   "VariantError", "BookError"};
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const py::object type = py::module_::import("fourfall.errors")
                                .attr(kClassNames[static_cast<std::size_t>(error.kind)]);
    const py::object instance = type(from_utf8(error.what()));
    if (!error.token.empty()) {
      instance.attr("token") = from_utf8(error.token);
      instance.attr("offset") = error.offset;
    }
    if (error.ply != 0) {
      instance.attr("ply") = error.ply;
      instance.attr("reason") = from_utf8(error.reason);
    }
    if (!error.finer_kind.empty()) instance.attr("kind") = error.finer_kind;
    py::set_error(type, instance);
  }
}

}  // namespace

std::string to_utf8(const py::str& text) {
  Py_ssize_t size = 0;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size))
    return {bytes, static_cast<std::size_t>(size)};
  PyErr_Clear();
  return py::bytes(text.attr("encode")("utf-8", "replace"));
}

py::str from_utf8(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

}  // namespace fourfall::bindings

// The extra level lets FOURFALL_MODULE expand before pybind11 pastes it into names.
#define FOURFALL_DEFINE_MODULE(name) PYBIND11_MODULE(name, module)

FOURFALL_DEFINE_MODULE(FOURFALL_MODULE) {  // NOLINT
  module.doc() = "The compiled core of Fourfall. It speaks in text and 0-based action indices.";
#ifdef __AVX2__
  module.attr("INSTRUCTION_SET") = "avx2";
#else
  module.attr("INSTRUCTION_SET") = "baseline";
#endif
  pybind11::register_local_exception_translator(fourfall::bindings::translate);
  fourfall::bindings::bind_variants(module);
  fourfall::bindings::bind_games(module);
  fourfall::bindings::bind_game_base(module);
  fourfall::bindings::bind_notation(module);
  fourfall::bindings::bind_quatro(module);
  fourfall::bindings::bind_book(module);
  fourfall::bindings::bind_search(module);
  fourfall::bindings::bind_proofs(module);
  fourfall::bindings::bind_training(module);
}
