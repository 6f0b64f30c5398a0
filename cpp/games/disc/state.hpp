// The state of a disc game: the discs, the player to move, and what the rule parts keep.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <utility>

#include "games/disc/moves.hpp"

namespace fourfall::disc {

// Seen from the player to move. A state that is open but has no legal move is a draw.
enum class Status : std::uint8_t { kOpen, kWon, kLost, kDrawn };

// A small number that a rule part keeps in some bits of the state, such as the discs kept.
struct StateField {
  unsigned shift = 0;
  unsigned width = 0;

  [[nodiscard]] constexpr std::uint32_t mask() const { return ((1U << width) - 1) << shift; }
};

// All the fields share this many bits. They go whole into every key, so none can be forgotten.
inline constexpr int kFieldBits = 24;

// Everything but the discs.
struct RuleState {
  std::uint8_t mover = 0;  // 0 is x, 1 is o
  Status status = Status::kOpen;
  std::uint32_t fields = 0;

  [[nodiscard]] int get(StateField field) const {
    return static_cast<int>((fields & field.mask()) >> field.shift);
  }
  void set(StateField field, int value) {
    assert(0 <= value && value < 1 << field.width);
    fields = (fields & ~field.mask()) | (static_cast<unsigned>(value) << field.shift);
  }

  // A stage ends with a move that can never be undone, such as spending a power. `one_way_fields`
  // is the mask of the fields that record such moves.
  [[nodiscard]] bool same_stage(const RuleState& other, std::uint32_t one_way_fields) const {
    return ((fields ^ other.fields) & one_way_fields) == 0;
  }

  // The winner, from 0.
  [[nodiscard]] std::optional<int> winner() const {
    if (status == Status::kWon) return mover;
    return status == Status::kLost ? std::optional(1 - mover) : std::nullopt;
  }

  // The mover and the fields as one number, of kFieldBits + 1 bits.
  [[nodiscard]] Bits64 packed() const { return mover | Bits64{fields} << 1U; }

  static RuleState unpacked(Bits64 number) {
    return {.mover = static_cast<std::uint8_t>(number & 1U),
            .fields = static_cast<std::uint32_t>(number >> 1U) & StateField{0, kFieldBits}.mask()};
  }

  friend bool operator==(const RuleState&, const RuleState&) = default;
};

template <class Bits>
struct State : RuleState {
  Bits own{};  // the mover's discs, strips included
  Bits enemy{};

  [[nodiscard]] Bits occupied() const { return own | enemy; }
  [[nodiscard]] Bits discs_of(int player) const { return player == mover ? own : enemy; }

  void pass_turn() {
    std::swap(own, enemy);
    mover ^= 1U;
  }

  // Passes the turn, and sets the status as the next player sees it.
  void end_turn(Status for_next_player) {
    pass_turn();
    status = for_next_player;
  }

  // It leaves out the status.
  [[nodiscard]] Bits64 hash() const {
    return hash_combine(hash_combine(hash_combine(hash_combine(0, own), enemy), packed()),
                        Bits64{0});
  }
  friend bool operator==(const State&, const State&) = default;

  // An arbitrary order that leaves out the status, for sorted lists.
  friend bool operator<(const State& a, const State& b) {
    if (a.own != b.own) return a.own < b.own;
    return a.enemy != b.enemy ? a.enemy < b.enemy : a.packed() < b.packed();
  }
};

// A state on a grid of any size.
using AnyState = State<Bits128>;

// The same state, laid out for another geometry of the same shape.
template <class G>
State<typename G::Bits> convert_layout(const AnyGeometry& from, const G& to,
                                       const AnyState& state) {
  return {{state},
          fourfall::convert_layout(from, to, state.own),
          fourfall::convert_layout(from, to, state.enemy)};
}

// Whether no disc floats, lies outside the grid or shares a cell. It is for assertions.
template <class G>
bool is_well_formed(const G& geometry, const State<typename G::Bits>& state) {
  const auto discs = state.occupied() & geometry.cells;
  return !(state.own & state.enemy) && !(state.occupied() & geometry.ceiling) &&
         !(discs & ~((discs << 1) | geometry.bottom)) && state.fields >> kFieldBits == 0;
}

}  // namespace fourfall::disc
