// An observation is a row of bytes, made of named fields in a fixed order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fourfall {

struct ObservationField {
  std::string name;
  std::vector<int> shape;
  int most;  // the least value is 0
};

using ObservationLayout = std::vector<ObservationField>;

inline std::size_t size_of(const ObservationLayout& layout) {
  std::size_t total = 0;
  for (const ObservationField& field : layout) {
    std::size_t size = 1;
    for (const int length : field.shape) size *= length;
    total += size;
  }
  return total;
}

// Fills the fields of a row of zeros, one after another.
class RowWriter {
 public:
  explicit RowWriter(std::int8_t* row) : next_(row) {}

  std::int8_t* take(int count) { return (next_ += count) - count; }
  void number(int value) { *take(1) = static_cast<std::int8_t>(value); }

  // Leaves them all 0 if `index` is out of range.
  void one_of(int count, int index) {
    std::int8_t* const flags = take(count);
    if (0 <= index && index < count) flags[index] = 1;
  }

 private:
  std::int8_t* next_;
};

}  // namespace fourfall
