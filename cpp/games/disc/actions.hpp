// The numbering of a disc game's moves.
#pragma once

#include <array>
#include <span>

#include "games/disc/state.hpp"
#include "games/variant.hpp"

namespace fourfall::disc {

// The move that a choice makes in a state. For a full column, it names the ceiling bit, which no
// set of moves contains.
template <class G>
Move move_for(const G& geometry, const State<typename G::Bits>& state, Choice choice) {
  if (!takes_column(choice.kind)) return {choice.kind, 0};
  const int height = choice.kind == Kind::kPop
                         ? 0
                         : count_bits(state.occupied() & column_cells(geometry, choice.column));
  return {choice.kind, static_cast<std::uint8_t>(bit_index(geometry, choice.column, height))};
}

// One block of actions for each kind of move that the variant has.
class Actions {
 public:
  explicit Actions(const Variant& variant) : columns_(variant.shape.columns) {
    for (int kind = 0; kind < kKinds; ++kind) {
      const int size = kind < kColumnKinds ? columns_ : 1;
      starts_[kind + 1] =
          static_cast<std::uint8_t>(starts_[kind] + (variant.move_words[kind] ? size : 0));
    }
  }

  [[nodiscard]] int count() const { return starts_.back(); }
  [[nodiscard]] int index_of(Choice choice) const {
    return starts_[static_cast<int>(choice.kind)] + choice.column;
  }

  template <class Rules>
  [[nodiscard]] int index_of(const Rules& rules, Move move) const {
    return index_of({move.kind, takes_column(move.kind) ? rules.column_of(move) : 0});
  }

  [[nodiscard]] Choice choice_at(int action) const {
    int kind = 0;
    while (action >= starts_[kind + 1]) ++kind;
    return {static_cast<Kind>(kind), action - starts_[kind]};
  }

  // Of equally good moves, the one of least rank is preferred: nearest the centre, then the lowest
  // action. Moves without a column come last.
  [[nodiscard]] int rank(int action) const {
    const Choice choice = choice_at(action);
    const int distance =
        takes_column(choice.kind) ? distance_from_centre(columns_, choice.column) : columns_;
    return (distance * count()) + action;
  }

  void sort_by_rank(std::span<int> actions) const;

 private:
  int columns_;
  std::array<std::uint8_t, kKinds + 1> starts_{};
};

}  // namespace fourfall::disc
