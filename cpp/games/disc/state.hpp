// The state and the moves of every disc game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "board/geometry.hpp"

namespace fourfall::disc {

// In the order of the blocks of action indices.
enum class Kind : std::uint8_t { kDrop, kPop, kAnvil, kWall, kDouble, kBomb, kPass, kDraw };
inline constexpr int kColumnKinds = 6;
inline constexpr int kKinds = 8;
inline constexpr int kMaxMoves = kColumnKinds * kMaxColumns;

struct Move {
  Kind kind;
  std::uint8_t bit;  // where the disc lands, or the bottom cell that is popped

  friend bool operator==(const Move&, const Move&) = default;
};

// Seen from the player to move. A state that is open but has no legal move is a draw.
enum class Status : std::uint8_t { kOpen, kWon, kLost, kDrawn };

inline constexpr std::uint8_t kAllPowers = 0b1111;
inline constexpr std::uint8_t kNotHolding = 255;

constexpr std::uint8_t power_bit(Kind power) {
  return static_cast<std::uint8_t>(
      1U << (static_cast<unsigned>(power) - static_cast<unsigned>(Kind::kAnvil)));
}

// Everything but the discs.
struct RuleState {
  std::uint8_t mover = 0;  // 0 is x, 1 is o
  Status status = Status::kOpen;
  std::array<std::uint8_t, 2> powers{};  // the unused power discs of x and of o
  Kind pending = Kind::kDrop;            // the power disc whose follow-up is due, if it is one
  std::array<std::uint8_t, 2> kept{};
  std::uint8_t holding = kNotHolding;  // the column that the held disc came from
  bool filling = false;

  [[nodiscard]] bool follow_up_due() const { return pending != Kind::kDrop; }

  // Whether no move that can never be undone, such as spending a power, lies between the two.
  [[nodiscard]] bool same_stage(const RuleState& other) const {
    return powers == other.powers && kept == other.kept && filling == other.filling;
  }

  // From 0.
  [[nodiscard]] std::optional<int> winner() const {
    if (status == Status::kWon) return mover;
    return status == Status::kLost ? std::optional(1 - mover) : std::nullopt;
  }

  // One number for each value of the fields, the status aside. Pop 10 reuses the powers' bits.
  [[nodiscard]] Bits64 packed() const {
    const unsigned power_part = powers[0] | powers[1] << 4U | static_cast<unsigned>(pending) << 8U;
    const unsigned collect_part =
        kept[0] | kept[1] << 6U | ((holding + 1U) & 31U) << 12U | (filling ? 1U << 17U : 0U);
    return mover | (power_part | collect_part) << 1U;
  }

  static RuleState unpacked(Bits64 number, bool pop10) {
    const auto field = [&](unsigned shift, unsigned width) {
      return static_cast<std::uint8_t>(number >> shift & ((1U << width) - 1));
    };
    if (!pop10)
      return {.mover = field(0, 1),
              .powers = {field(1, 4), field(5, 4)},
              .pending = static_cast<Kind>(field(9, 3))};
    return {.mover = field(0, 1),
            .kept = {field(1, 6), field(7, 6)},
            .holding = static_cast<std::uint8_t>(field(13, 5) - 1),
            .filling = field(18, 1) != 0};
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
    pending = Kind::kDrop;
  }

  // The game ends with the move just made, which leaves the other player as the one to move.
  void finish(Status for_next_player) {
    pass_turn();
    status = for_next_player;
  }

  [[nodiscard]] Bits64 hash() const {
    return hash_combine(hash_combine(hash_combine(packed(), own), enemy), Bits64{0});
  }
  friend bool operator==(const State&, const State&) = default;

  // An arbitrary order that leaves out the status, for sorted lists.
  friend bool operator<(const State& a, const State& b) {
    if (a.own != b.own) return a.own < b.own;
    return a.enemy != b.enemy ? a.enemy < b.enemy : a.packed() < b.packed();
  }
};

using AnyState = State<Bits128>;

template <class G>
State<typename G::Bits> convert_layout(const AnyGeometry& from, const G& to,
                                       const AnyState& state) {
  return {{state},
          fourfall::convert_layout(from, to, state.own),
          fourfall::convert_layout(from, to, state.enemy)};
}

// The legal moves, as the cells that each kind can be played on.
template <class Bits>
struct MoveSet {
  Bits drops{};
  Bits pops{};
  Bits walls{};
  std::uint8_t powers = 0;  // the anvil, double and bomb go wherever a drop does
  bool pass = false;
  bool draw = false;

  [[nodiscard]] Bits cells_for(Kind kind) const {
    if (kind == Kind::kDrop) return drops;
    if (kind == Kind::kPop) return pops;
    if (kind == Kind::kWall) return walls;
    return (powers & power_bit(kind)) != 0 ? drops : Bits{};
  }

  [[nodiscard]] bool contains(Move move) const {
    if (move.kind >= Kind::kPass) return move.kind == Kind::kPass ? pass : draw;
    return has_bit(cells_for(move.kind), move.bit);
  }

  [[nodiscard]] bool empty() const { return !(drops | pops) && !pass && !draw; }

  [[nodiscard]] int size() const {
    return (count_bits(drops) * (1 + count_bits(Bits64{powers}))) + count_bits(pops) +
           count_bits(walls) + (pass ? 1 : 0) + (draw ? 1 : 0);
  }

  // In the order of action indices.
  template <class Visitor>
  FOURFALL_INLINE void for_each(Visitor&& visit) const {
    const int kinds = powers != 0 || walls ? kColumnKinds : 2;
    for (int index = 0; index < kinds; ++index) {
      const auto kind = static_cast<Kind>(index);
      for (Bits cells = cells_for(kind); cells; cells = without_lowest(cells)) {
        visit(Move{kind, static_cast<std::uint8_t>(lowest_index(cells))});
      }
    }
    if (pass) visit(Move{Kind::kPass, 0});
    if (draw) visit(Move{Kind::kDraw, 0});
  }
};

}  // namespace fourfall::disc
