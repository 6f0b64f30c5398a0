// A position as the drop search holds it, with each player's threats. Everything in this folder
// relies on three traits: discs stay put, turns alternate, and a line wins.
#pragma once

#include <optional>

#include "board/lines.hpp"
#include "games/disc/score.hpp"

namespace fourfall::drop {

using disc::distance_of;
using disc::win_score;

// The most moves by both players that a win may take and still matter to the question "does the
// mover score at least `target`?". The winner is the mover if the target is above 0.
constexpr int depth_of(int free, int target) {
  return distance_of(free, target > 0 ? target : target - 1);
}

// The search visits a node only if the mover cannot win at once and has a safe move.
template <class Bits>
struct Node {
  Bits own;  // the mover's discs, strips included
  Bits occupied;
  Bits own_threats;
  Bits enemy_threats;
  Bits safe_moves;
  Bits last_move;  // this and the next are only hints for the ordering, and empty at the root
  Bits own_last_move;
  int free;

  [[nodiscard]] Bits enemy() const { return own ^ occupied; }
  [[nodiscard]] int worst_score() const { return disc::worst_open_score(free); }
  [[nodiscard]] int best_score() const { return disc::best_open_score(free); }
};

// The drops after which the enemy cannot win at once: the block if there is one threat to block,
// none if there are two, and never the cell under a threat.
template <class Word>
FOURFALL_INLINE Word safe_drops(Word landing, Word enemy_threats) {
  const Word blocks = landing & enemy_threats;
  const Word no_block = where_zero(blocks);
  // Adding all ones subtracts one.
  const Word at_most_one = where_zero(blocks & (blocks + (no_block | ~no_block)));
  return (blocks | (landing & no_block)) & at_most_one & ~(enemy_threats >> 1);
}

template <class G, class Bits = typename G::Bits>
Node<Bits> make_node(const G& geometry, Bits own, Bits occupied) {
  const Bits enemy_threats = threats(geometry, own ^ occupied, occupied);
  return {own,
          occupied,
          threats(geometry, own, occupied),
          enemy_threats,
          safe_drops(landing_cells(geometry, occupied), enemy_threats),
          Bits{},
          Bits{},
          count_bits(geometry.cells & ~occupied)};
}

template <class G, class Bits = typename G::Bits>
Bits winning_drops(const G& geometry, const Node<Bits>& node) {
  return node.own_threats & landing_cells(geometry, node.occupied);
}

template <class G, class Bits = typename G::Bits>
bool is_threatened(const G& geometry, const Node<Bits>& node) {
  return static_cast<bool>(node.enemy_threats & landing_cells(geometry, node.occupied));
}

// The score if the game ends within two moves, which is when the search must not visit the node.
template <class G, class Bits = typename G::Bits>
std::optional<int> immediate_score(const G& geometry, const Node<Bits>& node) {
  if (node.free == 0) return 0;
  if (winning_drops(geometry, node)) return win_score(node.free);
  if (!node.safe_moves) return -win_score(node.free - 1);
  return std::nullopt;
}

}  // namespace fourfall::drop
