// What the parts of the Python module share. Every class is module-local, because the baseline and
// AVX2 modules bind the same C++ names.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <string_view>

namespace fourfall::bindings {

namespace py = pybind11;

void bind_games(py::module_& module);
void bind_notation(py::module_& module);
void bind_sampling(py::module_& module);
void bind_search(py::module_& module);

// Lone surrogates, which UTF-8 cannot hold, become question marks and so fail as bad input does.
std::string to_utf8(const py::str& text);

// A shortened quotation may end in the middle of a character, which is replaced.
py::str from_utf8(std::string_view text);

}  // namespace fourfall::bindings
