// What the parts of the Python module share. Every class is module-local, because the baseline and
// AVX2 modules bind the same C++ names.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "bindings/casters.hpp"

namespace fourfall::bindings {

namespace py = pybind11;

void bind_training(py::module_& module);
void bind_book(py::module_& module);
void bind_games(py::module_& module);
void bind_notation(py::module_& module);
void bind_quatro(py::module_& module);
void bind_search(py::module_& module);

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
