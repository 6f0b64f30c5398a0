// One proven bound on a position's value, as a checkpoint stores it. It holds whatever position the
// search began from. docs/long-solves.md has the format, which must not change within a version.
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>

#include "games/disc/state.hpp"

namespace fourfall {

struct Fact {
  // The first two are the general search's values with that player as the attacker.
  enum class Subject : std::uint8_t { kXWins, kOWins, kScore };
  enum class Side : std::uint8_t { kAtMost, kAtLeast };

  Bits128 own;  // in the layout of AnyGeometry
  Bits128 enemy;
  std::uint32_t rule_state;
  Subject subject;
  Side side;
  std::int8_t bound;
  std::uint8_t work;  // the binary logarithm of its cost in nodes

  // What a search has found by asking whether the value reaches `target`.
  static Fact of(const disc::AnyState& state, Subject subject, int target, int value,
                 std::uint64_t nodes) {
    return {state.own,
            state.enemy,
            static_cast<std::uint32_t>(state.packed()),
            subject,
            value >= target ? Side::kAtLeast : Side::kAtMost,
            static_cast<std::int8_t>(value),
            static_cast<std::uint8_t>(std::bit_width(nodes))};
  }

  // Throws std::invalid_argument unless the discs stand on this grid and the bound is within
  // `greatest` of 0.
  [[nodiscard]] disc::AnyState checked_state(const AnyGeometry& geometry, int greatest) const {
    const disc::AnyState state{disc::RuleState::unpacked(rule_state), own, enemy};
    if (!disc::is_well_formed(geometry, state) || state.packed() != rule_state ||
        side > Side::kAtLeast || bound < -greatest || bound > greatest)
      refuse();
    return state;
  }

  [[noreturn]] static void refuse() { throw std::invalid_argument("a fact does not fit the game"); }
};

// Facts are stored as they lie in memory.
static_assert(sizeof(Fact) == 40 && std::endian::native == std::endian::little);

}  // namespace fourfall
