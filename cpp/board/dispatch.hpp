// Chooses the fastest geometry that can hold a grid.
#pragma once

#include "board/geometry.hpp"

namespace fourfall {

// Calls `use(geometry)`. Every geometry listed here is one more compiled copy of each search.
template <class User>
auto with_geometry(Shape shape, User&& use) {
  if (shape == Shape{}) return use(StandardGeometry(shape));
  if (shape.bit_count() <= 64) {
    if (shape.connect == 4) return use(Geometry<Bits64, 4>(shape));
    if (shape.connect == 5) return use(Geometry<Bits64, 5>(shape));
    return use(Geometry<Bits64>(shape));
  }
  if (shape.connect == 4) return use(Geometry<Bits128, 4>(shape));
  return use(AnyGeometry(shape));
}

// As `with_geometry`, with half as many copies, for code that gains little from the others.
template <class User>
auto with_common_geometry(Shape shape, User&& use) {
  if (shape == Shape{}) return use(StandardGeometry(shape));
  if (shape.bit_count() <= 64) return use(Geometry<Bits64>(shape));
  return use(AnyGeometry(shape));
}

}  // namespace fourfall
