// The numbering of a disc game's moves, and their tokens.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "games/disc/state.hpp"
#include "games/variant.hpp"

namespace fourfall::disc {

inline constexpr std::array<std::string_view, kKinds> kKindNames{"",       "pop",  "anvil", "wall",
                                                                 "double", "bomb", "pass",  "draw"};

// A move without reference to a position.
struct Choice {
  Kind kind;
  int column;  // 0 for pass and draw
};

// For a full column, this names the ceiling bit, which no set of moves contains.
template <class G>
Move move_for(const G& geometry, const State<typename G::Bits>& state, Choice choice) {
  if (choice.kind >= Kind::kPass) return {choice.kind, 0};
  const int height = choice.kind == Kind::kPop
                         ? 0
                         : count_bits(state.occupied() & column_cells(geometry, choice.column));
  return {choice.kind, static_cast<std::uint8_t>(bit_index(geometry, choice.column, height))};
}

// One block of actions for each kind of move that the variant has.
class Actions {
 public:
  explicit Actions(const Variant& variant) : columns_(variant.shape.columns) {
    const bool powers = variant.powerup;
    const std::array<bool, kKinds> present{true,
                                           !variant.drops_only(),
                                           powers,
                                           powers,
                                           powers,
                                           powers,
                                           powers || variant.pop10,
                                           variant.draw_on_full};
    for (int kind = 0; kind < kKinds; ++kind) {
      const int size = kind < kColumnKinds ? columns_ : 1;
      starts_[kind + 1] = starts_[kind] + (present[kind] ? size : 0);
    }
  }

  [[nodiscard]] int count() const { return starts_.back(); }
  [[nodiscard]] bool has(Kind kind) const {
    return starts_[static_cast<int>(kind) + 1] > starts_[static_cast<int>(kind)];
  }
  [[nodiscard]] int index_of(Choice choice) const {
    return starts_[static_cast<int>(choice.kind)] + choice.column;
  }

  template <class Rules>
  [[nodiscard]] int index_of(const Rules& rules, Move move) const {
    return index_of({move.kind, move.kind < Kind::kPass ? rules.column_of(move) : 0});
  }

  [[nodiscard]] Choice choice_at(int action) const {
    int kind = 0;
    while (action >= starts_[kind + 1]) ++kind;
    return {static_cast<Kind>(kind), action - starts_[kind]};
  }

  [[nodiscard]] std::string token(int action) const {
    if (action < std::min(columns_, 9)) return {static_cast<char>('1' + action)};  // most tokens
    const Choice choice = choice_at(action);
    const std::string name(kKindNames[static_cast<int>(choice.kind)]);
    return choice.kind < Kind::kPass ? name + std::to_string(choice.column + 1) : name;
  }

  // Of equally good moves, the one of least rank is preferred: nearest the centre, then the lowest
  // action. Pass and draw have no column and come last.
  [[nodiscard]] int rank(int action) const {
    const Choice choice = choice_at(action);
    const int distance =
        choice.kind < Kind::kPass ? distance_from_centre(columns_, choice.column) : columns_;
    return (distance * count()) + action;
  }

 private:
  int columns_;
  std::array<int, kKinds + 1> starts_{};
};

}  // namespace fourfall::disc
