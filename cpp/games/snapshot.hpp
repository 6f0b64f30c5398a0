// A position and a move as plain values, for those who draw or explain them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fourfall {

struct Snapshot {
  int player = 0;  // whose turn it is, from 1, even while a chance event is due

  // Row by row from the top, strips included: "x", "o", a tile such as "R3s", or "" if empty.
  std::vector<std::string> cells;

  std::vector<std::vector<std::string>> hands{};  // each player's tiles, with "?" for a hidden one
  std::vector<std::string> notes{};               // the rest of the state, as lines of words
  std::string ending{};  // the words after "x has won" or "draw:", once the game is over
};

struct MoveDetails {
  std::string kind;                   // such as "drop", "pop", "anvil", "place" or "swap"
  std::optional<int> column{};        // from 0
  std::optional<int> other_column{};  // of a swap
  std::optional<std::string> tile{};
};

}  // namespace fourfall
