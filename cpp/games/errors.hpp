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

  // This error as the fault of move number `move_ply`. `place` opens the message, as in "move 7,
  // '4',", and the present message becomes the reason.
  [[nodiscard]] InputError in_move(std::size_t move_ply, const std::string& place) const {
    InputError located(
        kind, place + (kind == Kind::kNotation ? " is malformed: " : " is illegal: ") + what());
    located.reason = what();
    located.ply = move_ply;
    return located;
  }

  Kind kind;
  // The rest is set for an error in a move, and becomes attributes of the Python exception.
  std::string reason;      // the bare cause, such as "column 4 is full"
  std::string finer_kind;  // for programs, where `kind` says too little: "game_over"
  std::size_t ply = 0;     // the move's number, from 1
  std::string token;       // the move as it was written
  std::size_t offset = 0;  // the byte where the token starts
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
