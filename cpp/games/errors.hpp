// The ways in which input can be bad. Each becomes the Python exception of the same name.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace fourfall {

class InputError : public std::invalid_argument {
 public:
  enum class Kind : unsigned char { kNotation, kIllegalMove, kPosition, kVariant, kBook };

  InputError(Kind error_kind, const std::string& message)
      : std::invalid_argument(message), kind(error_kind) {}

  Kind kind;
  // For an error in a sequence of moves: the move as it was written, and the byte where it starts.
  std::string token;
  std::size_t offset = 0;
};

[[noreturn]] inline void fail_notation(const std::string& cause) {
  throw InputError(InputError::Kind::kNotation, cause);
}
[[noreturn]] inline void fail_move(const std::string& cause) {
  throw InputError(InputError::Kind::kIllegalMove, cause);
}
[[noreturn]] inline void fail_position(const std::string& cause) {
  throw InputError(InputError::Kind::kPosition, "bad position: " + cause);
}
[[noreturn]] inline void fail_variant(const std::string& cause) {
  throw InputError(InputError::Kind::kVariant, cause);
}
[[noreturn]] inline void fail_book(const std::string& cause) {
  throw InputError(InputError::Kind::kBook, cause);
}

}  // namespace fourfall
