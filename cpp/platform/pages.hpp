// Zeroed memory straight from the system, which becomes resident only where it is touched.
#pragma once

#include <cstddef>
#include <new>
#include <string>

namespace fourfall {

class OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(std::size_t bytes)
      : message_("the system cannot give " + std::to_string(bytes >> 20) +
                 " MB of memory; lower the memory limit") {}
  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string message_;
};

class Pages {
 public:
  // Huge pages suit memory that is read at random, but become resident 2 MB at a time.
  Pages(std::size_t bytes, bool huge);
  ~Pages();
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;

  [[nodiscard]] void* data() const { return data_; }

 private:
  std::size_t mapped_bytes_;
  void* mapping_;
  void* data_;
};

// An array of zeros that costs only as much memory as has been used of it.
template <class Element>
class PagedArray {
 public:
  explicit PagedArray(std::size_t size, bool huge = false) : pages_(size * sizeof(Element), huge) {}

  Element& operator[](std::size_t index) const {
    return static_cast<Element*>(pages_.data())[index];
  }

 private:
  Pages pages_;
};

}  // namespace fourfall
