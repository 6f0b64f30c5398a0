// What the parts of the Python module share. Every class is module-local, because the baseline and
// AVX2 modules bind the same C++ names.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "games/game.hpp"

namespace fourfall::bindings {

namespace py = pybind11;

void bind_training(py::module_& module);
void bind_book(py::module_& module);
void bind_game_base(py::module_& module);
void bind_games(py::module_& module);
void bind_notation(py::module_& module);
void bind_proofs(py::module_& module);
void bind_quatro(py::module_& module);
void bind_variants(py::module_& module);
void bind_search(py::module_& module);

// A member function for binding, with its object by reference. pybind11 would otherwise take the
// object by pointer, and pass a null one for a call such as Game.copy(None).
template <class Class, class Result, class... Arguments>
auto method(Result (Class::*member)(Arguments...) const) {
  return [member](const Class& self, Arguments... arguments) -> Result {
    return (self.*member)(std::forward<Arguments>(arguments)...);
  };
}
template <class Class, class Result, class... Arguments>
auto method(Result (Class::*member)(Arguments...)) {
  return [member](Class& self, Arguments... arguments) -> Result {
    return (self.*member)(std::forward<Arguments>(arguments)...);
  };
}

// Starts the binding of a class. It refuses to be pickled, which the oldest protocols would
// otherwise attempt by a way that aborts.
template <class... Types>
py::class_<Types...> bind_class(py::module_& module, const char* name, const char* doc) {
  return py::class_<Types...>(module, name, py::module_local(), py::is_final(), doc)
      .def("__reduce__", [name](const py::handle& /*self*/) {
        throw py::type_error(std::string("cannot pickle core.") + name +
                             "; use the classes of fourfall itself");
      });
}

// Throws unless the game has a player of that number.
int checked_player(const Game& game, const py::int_& player);

// Lone surrogates, which UTF-8 cannot hold, become question marks and so fail as bad input does.
std::string to_utf8(const py::str& text);

// A shortened quotation may end in the middle of a character, which is replaced.
py::str from_utf8(std::string_view text);

inline std::span<const std::int8_t> as_int8(const py::bytes& bytes) {
  const std::string_view view = bytes;
  return {reinterpret_cast<const std::int8_t*>(view.data()), view.size()};
}

inline py::bytes as_bytes(std::span<const std::int8_t> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size()};
}

}  // namespace fourfall::bindings
