// All the children of a node, computed together in lanes.
#pragma once

#include <array>
#include <optional>

#include "board/keys.hpp"
#include "board/lanes.hpp"
#include "search/drop/node.hpp"
#include "search/drop/pairing.hpp"

namespace fourfall::drop {

// One array a field, so that lanes are stored whole. Only the first `count` of each are set.
template <class G>
struct Children {  // clearing the arrays would cost more than filling them
  using Bits = typename G::Bits;
  static constexpr int kCapacity = G::kByteColumns ? 8 : kMaxColumns;
  using Field = std::array<Bits, kCapacity>;

  alignas(32) Field move;
  Field threats;  // of the player who made the move
  Field replies;  // the opponent's safe moves
  Field key;
  Field leader_lines;  // where the opponent could still connect against the pairing
  int count;
  unsigned without_reply;  // a bit for each child

  FOURFALL_INLINE void generate(const G& geometry, const Node<Bits>& node) {
    using Word = Lanes<Bits>;
    count = count_bits(node.safe_moves);
    without_reply = 0;
    Bits undealt = node.safe_moves;
    for (int first = 0; first < count; first += LaneTraits<Bits>::kCount) {
      const Word drops = deal_bits(undealt);
      const Word occupied = Word(node.occupied) | drops;
      const Word new_threats = fourfall::threats(geometry, Word(node.own) | drops, occupied);
      const Word safe = safe_drops(landing_cells(geometry, occupied), new_threats);
      store_lanes(&move[first], drops);
      store_lanes(&threats[first], new_threats);
      store_lanes(&replies[first], safe);
      without_reply |= zero_lanes(safe) << first;
    }
    without_reply &= all();
  }

  FOURFALL_INLINE void find_keys(const G& geometry, const Node<Bits>& node, bool fold) {
    using Word = Lanes<Bits>;
    for (int first = 0; first < count; first += LaneTraits<Bits>::kCount) {
      const Word occupied = Word(node.occupied) | load_lanes(&move[first]);
      store_lanes(&key[first], discs_key(geometry, Word(node.enemy()), occupied, fold));
    }
  }

  // The score if a move leaves the opponent no safe reply. If none does, a win is at least one
  // round further away, and this is an upper bound.
  [[nodiscard]] FOURFALL_INLINE int immediate_bound(const Node<Bits>& node) const {
    return win_score(node.free, without_reply != 0 ? 1 : 2);
  }

  // Whether `immediate_bound` answers the question.
  [[nodiscard]] FOURFALL_INLINE bool answers_at_once(const Node<Bits>& node, int target) const {
    return without_reply != 0 || win_score(node.free, 2) < target;
  }

  // A score of at least `target` that some move and the pairing secure, if there is one.
  FOURFALL_INLINE std::optional<int> pairing_reaching(const G& geometry, const Node<Bits>& node,
                                                      int target) {
    using Word = Lanes<Bits>;
    unsigned held = 0;  // a bit for each child, and then one for each with loose columns
    for (int first = 0; first < count; first += LaneTraits<Bits>::kCount) {
      const Word occupied = Word(node.occupied) | load_lanes(&move[first]);
      const Word leader(node.enemy());
      const Word own_threats = load_lanes(&threats[first]);
      const auto lines_against = [&](Shares<Word> shares) FOURFALL_INLINE_LAMBDA {
        return drop::leader_lines(geometry, leader, occupied ^ leader, own_threats, shares);
      };
      const auto shares = pairing_shares(geometry, occupied, own_threats, node.free - 1);
      const Word lines = lines_against(shares);
      store_lanes(&leader_lines[first], lines);
      held |= zero_lanes(lines) << first;
      // A child with an odd number of free cells seldom has a pairing, so all is loose already.
      if (node.free % 2 == 0) continue;
      const auto loosened = with_loose_columns(geometry, occupied, own_threats, shares);
      held |= zero_lanes(lines_against(loosened)) << (first + kCapacity);
    }
    for (held &= all() | (all() << kCapacity); held != 0; held &= held - 1) {
      const int bit = std::countr_zero(held);
      const int i = bit % kCapacity;
      const Bits occupied = node.occupied | move[i];
      auto shares = pairing_shares(geometry, occupied, threats[i], node.free - 1);
      if (bit != i) shares = with_loose_columns(geometry, occupied, threats[i], shares);
      const int sure = pairing_score(geometry, node.own | move[i], shares, node.free - 1);
      if (sure >= target) return sure;
    }
    return std::nullopt;
  }

  [[nodiscard]] FOURFALL_INLINE Node<Bits> node_at(const Node<Bits>& parent, int index) const {
    return {parent.enemy(),
            parent.occupied | move[index],
            parent.enemy_threats & ~move[index],
            threats[index],
            replies[index],
            move[index],
            parent.last_move,
            parent.free - 1};
  }

  [[nodiscard]] unsigned all() const { return (1U << count) - 1; }
};

}  // namespace fourfall::drop
