// What the move ordering knows about a child. Each feature is a set of cells, of which only the
// size is used, so the same features serve every grid.
#pragma once

#include <array>
#include <cstdint>

#include "search/drop/children.hpp"
#include "search/drop/killers.hpp"

namespace fourfall::drop {

// A threat is lasting if it is neither playable now nor above one of the other player's. Lines and
// threats "from" some cells are those that a player would gain by taking all of them.
enum Feature : std::uint8_t {
  kKillerMove,
  kCounterMove,
  kOnOwnDisc,
  kOnLastDisc,
  kUnderThreat,
  kThreeUnderThreat,
  kThreeUnderEnemyThreat,
  kReplies,
  kOddColumns,
  kForcing,
  kStackedThreats,
  kThreatsOverLanding,
  kLastingOnParity,
  kLastingOffParity,
  kLowestOffParity,
  kEnemyThreatsOverLanding,
  kEnemyLastingOnParity,
  kEnemyLastingOffParity,
  kThreatsFromLandingOnParity,
  kThreatsFromLandingOverIt,
  kThreatsFromLandingStacked,
  kEnemyThreatsFromLandingOnParity,
  kEnemyThreatsFromLandingOffParity,
  kThreatsDeniedOffParity,
  kThreatsDeniedNearby,
  kLinesFromLanding,
  kLinesFromNearby,
  kLinesFromParity,
  kEnemyLinesFromLanding,
  kEnemyLinesFromNearby,
  kEnemyLinesOffParity,
  kEnemyLinesAgainstPairing,
  kFeatures,
};

template <class G>
struct Features {  // set for the first `count` children
  using Bits = typename G::Bits;
  using Word = Lanes<Bits>;

  alignas(32) std::array<typename Children<G>::Field, kFeatures> cells;

  // The children must have been through `pairing_reaching`.
  FOURFALL_INLINE void find(const G& geometry, const Node<Bits>& node, const Children<G>& children,
                            const KillerMoves<Bits>& killers) {
    for (int first = 0; first < children.count; first += LaneTraits<Bits>::kCount) {
      const auto set = [&](Feature feature, Word bits) {
        store_lanes(&cells[feature][first], bits);
      };
      const Word move = load_lanes(&children.move[first]);
      const Word occupied = Word(node.occupied) | move;
      const After after{move, occupied, landing_cells(geometry, occupied),
                        load_lanes(&children.threats[first]), Word(node.enemy_threats) & ~move};
      describe_move(node, move, killers, set);
      describe_threats(geometry, after, set);
      describe_coming_threats(geometry, node, after, set);
      describe_lines(geometry, node, after, set);
      set(kReplies, load_lanes(&children.replies[first]));
      set(kEnemyLinesAgainstPairing, load_lanes(&children.leader_lines[first]));
    }
  }

 private:
  // The child, still seen by the player who moved.
  struct After {
    Word move;
    Word occupied;
    Word landing;
    Word threats;
    Word enemy_threats;
  };

  template <class Setter>
  static FOURFALL_INLINE void describe_move(const Node<Bits>& node, Word move,
                                            const KillerMoves<Bits>& killers, Setter set) {
    const Bits own = node.own_threats;
    set(kKillerMove, move & Word(killers.killer(node)));
    set(kCounterMove, move & Word(killers.counter_move(node)));
    set(kOnOwnDisc, move & Word(node.own << 1));
    set(kOnLastDisc, move & Word(node.last_move << 1));
    set(kUnderThreat, move & Word(own >> 1));
    set(kThreeUnderThreat, move & Word(own >> 3));
    set(kThreeUnderEnemyThreat, move & Word(node.enemy_threats >> 3));
  }

  template <class Setter>
  static FOURFALL_INLINE void describe_threats(const G& geometry, const After& after, Setter set) {
    const Word parity(geometry.top_parity);
    const Word waiting = after.threats & ~after.landing;
    const Word lasting = waiting & up_to_lowest(geometry, after.enemy_threats);
    const Word reachable = up_to_lowest(geometry, after.threats);
    const Word enemy_lasting = after.enemy_threats & reachable;
    set(kOddColumns, after.landing & parity);
    set(kForcing, after.threats & after.landing);
    set(kStackedThreats, after.threats & (after.threats >> 1));
    set(kThreatsOverLanding, after.threats & (after.landing << 1));
    set(kLastingOnParity, lasting & parity);
    set(kLastingOffParity, lasting & ~parity);
    set(kLowestOffParity, lasting & reachable & ~parity);
    set(kEnemyThreatsOverLanding, after.enemy_threats & (after.landing << 1));
    set(kEnemyLastingOnParity, enemy_lasting & parity);
    set(kEnemyLastingOffParity, enemy_lasting & ~parity);
  }

  template <class Setter>
  static FOURFALL_INLINE void describe_coming_threats(const G& geometry, const Node<Bits>& node,
                                                      const After& after, Setter set) {
    const Word parity(geometry.top_parity);
    const Word filled = after.occupied | after.landing;
    const Word over_landing = after.landing << 1;
    const Word own =
        threats(geometry, Word(node.own) | after.move | after.landing, filled | after.threats);
    set(kThreatsFromLandingOnParity, own & parity);
    set(kThreatsFromLandingOverIt, own & over_landing);
    set(kThreatsFromLandingStacked, own & ((after.threats << 1) | (after.threats >> 1)));

    const Word enemy =
        threats(geometry, Word(node.enemy()) | after.landing, filled | after.enemy_threats);
    set(kEnemyThreatsFromLandingOnParity, enemy & parity);
    set(kEnemyThreatsFromLandingOffParity, enemy & ~parity);

    const Word denied =
        threats(geometry, Word(node.enemy()) | after.move, after.occupied | after.enemy_threats);
    set(kThreatsDeniedOffParity, denied & ~parity);
    set(kThreatsDeniedNearby, denied & (after.landing | over_landing));
  }

  template <class Setter>
  static FOURFALL_INLINE void describe_lines(const G& geometry, const Node<Bits>& node,
                                             const After& after, Setter set) {
    const Word parity(geometry.top_parity);
    const Word empty = Word(geometry.cells) & ~after.occupied;
    const Word nearby = after.landing | ((after.landing << 1) & empty);
    const Word own = Word(node.own) | after.move;
    const Word enemy(node.enemy());
    set(kLinesFromLanding, line_starts(geometry, own | after.landing));
    set(kLinesFromNearby, line_starts(geometry, own | nearby));
    set(kLinesFromParity, line_starts(geometry, own | (empty & parity)));
    set(kEnemyLinesFromLanding, line_starts(geometry, enemy | after.landing));
    set(kEnemyLinesFromNearby, line_starts(geometry, enemy | nearby));
    set(kEnemyLinesOffParity, line_starts(geometry, enemy | (empty & ~parity)));
  }
};

// What the ordering knows about the cell that a disc lands in.
inline constexpr int kCellFacts = 6;

template <class G>
std::array<int, kCellFacts> cell_facts(const G& geometry, int column, int row) {
  using Bits = typename G::Bits;
  const Bits cell = cell_at(geometry, column, row);
  int lines = 0;
  for (const int step : line_steps(geometry)) {
    Bits reach = cell;
    for (int length = 1; length < connect_of(geometry); ++length) reach |= reach >> step;
    lines += count_bits(line_starts(geometry, geometry.cells, step) & reach);
  }
  return {lines,
          distance_from_centre(geometry.columns, column),
          row,
          cell & geometry.top_parity ? 1 : 0,
          row == 0 ? 1 : 0,
          row == geometry.rows - 1 ? 1 : 0};
}

}  // namespace fourfall::drop
