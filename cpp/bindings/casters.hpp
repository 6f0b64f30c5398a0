// By itself, pybind11 would hand C++ a null pointer for None, and raw memory for an object that was
// made by __new__ alone. These casters turn both into a TypeError.
#pragma once

#include <pybind11/pybind11.h>

#include <type_traits>

namespace fourfall {
class Game;
class Solver;
struct Request;
struct Variant;
namespace book {
class Book;
class Frontier;
}  // namespace book
namespace notation {
class Scanner;
}
namespace bindings {
class VectorEnv;

template <class Type, class... Others>
inline constexpr bool kIsOneOf = (std::is_same_v<Type, Others> || ...);

// Every bound class must be listed.
template <class Type>
inline constexpr bool kIsBound = kIsOneOf<Type, Game, Solver, Request, Variant, book::Book,
                                          book::Frontier, notation::Scanner, VectorEnv>;
}  // namespace bindings
}  // namespace fourfall

template <class Type>
class pybind11::detail::type_caster<Type, std::enable_if_t<fourfall::bindings::kIsBound<Type>>>
    : public type_caster_base<Type> {
 public:
  bool load(handle source, bool convert) {
    return source && Py_TYPE(source.ptr()) == this->typeinfo->type &&
           reinterpret_cast<instance*>(source.ptr())->get_value_and_holder().holder_constructed() &&
           type_caster_base<Type>::load(source, convert);
  }
};
