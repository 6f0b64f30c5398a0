// A static guess at how good a disc position is. It feeds estimates, never proofs.
#pragma once

#include "games/disc/rules.hpp"

namespace fourfall::play {

// A lead of this much is worth about 73% of the points.
inline constexpr double kHeuristicScale = 120;

// Counts the lines that `discs` can still complete within `room`, more so those nearly done.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int line_prospects(const G& geometry, Bits discs, Bits room) {
  constexpr int kOpenLine = 1;
  constexpr int kTwoShort = 4;
  constexpr int kOneShort = 8;
  int total = 0;
  for (const int step : line_steps(geometry)) {
    // Each marks the first cell of the lines that lack at most that many discs so far.
    Bits none = line_starts(geometry, room, step);
    Bits one = none;
    Bits two = none;
    total += kOpenLine * count_bits(none);
    Bits cell = discs;
    for (int length = 0; length < connect_of(geometry); ++length, cell = cell >> step) {
      two = one | (two & cell);
      one = none | (one & cell);
      none &= cell;
    }
    // A stack is easily capped, so it counts half.
    total += ((kTwoShort * count_bits(two)) + (kOneShort * count_bits(one))) / (step == 1 ? 2 : 1);
  }
  return total;
}

// Threats matter most on the rows that come to their owner when both players run out of moves.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int threat_balance(const disc::Rules<G>& rules, const disc::State<Bits>& state) {
  constexpr int kThreat = 20;
  constexpr int kWellPlacedThreat = 50;
  const G& geometry = rules.geometry;
  const Bits own = threats(geometry, state.own, state.occupied());
  const Bits enemy = threats(geometry, state.enemy, state.occupied());
  int balance = kThreat * (count_bits(own) - count_bits(enemy));
  if (!rules.popout) {
    const bool moves_last = count_bits(geometry.cells & ~state.occupied()) % 2 != 0;
    const Bits own_rows = moves_last ? geometry.top_parity : ~geometry.top_parity;
    balance += kWellPlacedThreat * (count_bits(own & own_rows & up_to_lowest(geometry, enemy)) -
                                    count_bits(enemy & ~own_rows & up_to_lowest(geometry, own)));
  }
  return balance;
}

// The double is worth most, since it wins outright from two discs short.
inline int power_worth(std::uint8_t unused) {
  constexpr std::array<int, 4> kWorth{45, 55, 90, 45};  // anvil, wall, double, bomb
  int worth = 0;
  for (unsigned power = 0; power < kWorth.size(); ++power)
    worth += (unused >> power & 1U) != 0 ? kWorth[power] : 0;
  return worth;
}

// In Pop 10, discs come round again, so what counts is how close together a player's own lie.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int collect_prospects(const G& geometry, Bits discs, int kept) {
  constexpr int kKept = 90;
  constexpr int kKeepable = 25;
  constexpr int kOnBottom = 4;
  return (kKept * kept) + (kKeepable * count_bits(disc::keepable(geometry, discs))) +
         (kOnBottom * count_bits(discs & geometry.bottom)) +
         (line_prospects(geometry, discs, geometry.cells | discs) / 4);
}

// For the player to move, in a game that is not over.
template <class G, class Bits = typename G::Bits>
int heuristic(const disc::Rules<G>& rules, const disc::State<Bits>& state) {
  constexpr int kPopOption = 12;
  constexpr int kFollowUp = 25;
  const G& geometry = rules.geometry;
  const int other = 1 - state.mover;
  if (rules.pop10) {
    return collect_prospects(geometry, state.own, state.kept[state.mover]) -
           collect_prospects(geometry, state.enemy, state.kept[other]);
  }
  const Bits empty = geometry.cells & ~state.occupied();
  int value = line_prospects(geometry, state.own, state.own | empty) -
              line_prospects(geometry, state.enemy, state.enemy | empty) +
              threat_balance(rules, state);
  if (rules.popout)
    value += kPopOption *
             (count_bits(state.own & geometry.bottom) - count_bits(state.enemy & geometry.bottom));
  if (rules.powerup)
    value += power_worth(state.powers[state.mover]) - power_worth(state.powers[other]) -
             (state.follow_up_due() ? kFollowUp : 0);
  return value;
}

}  // namespace fourfall::play
