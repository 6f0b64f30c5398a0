// The history heuristic: how often a drop has lately caused a cutoff in positions like this one.
// Repeating such moves often works, and leads to positions that the table already holds.
#pragma once

#include <array>
#include <cstdint>

#include "search/drop/node.hpp"

namespace fourfall::drop {

template <class Bits>
class MoveHistory {
  static constexpr int kContexts = 4;

  // For each cell, a moving average that nears 255 if a drop there always causes the cutoff.
  using Row = std::array<std::uint8_t, 8 * sizeof(Bits)>;

 public:
  // The history of one node: a row for each way in which other nodes can be like it.
  struct Rows {
    std::array<Row*, kContexts> rows;

    // In the units of the ordering's ratings.
    [[nodiscard]] FOURFALL_INLINE int rating(Bits move) const {
      int sum = 0;
      for (const Row* row : rows) sum += (*row)[lowest_index(move)];
      return sum + (sum / 2);
    }

    // `move` is one of `all_moves`, so its average has made room for the reward.
    FOURFALL_INLINE void reward(Bits move, Bits all_moves) const {
      for (; all_moves; all_moves = without_lowest(all_moves)) {
        const int cell = lowest_index(all_moves);
        for (Row* row : rows) (*row)[cell] -= (*row)[cell] / 4;
      }
      for (Row* row : rows) (*row)[lowest_index(move)] += 255 / 4;
    }
  };

  template <class G>
  FOURFALL_INLINE Rows rows_of(const G& geometry, const Node<Bits>& node) {
    const Bits column = marked_columns(geometry, node.last_move);
    const Bits nearby = column | (column << geometry.stride) | (column >> geometry.stride);
    const Bits discs_nearby = (node.own & nearby) + (node.occupied & nearby);
    const std::array<Bits64, kContexts> hashes{
        hash_combine(0, node.last_move), hash_combine(0, node.own_last_move),
        hash_combine(hash_combine(0, node.last_move), discs_nearby),
        hash_combine(hash_combine(0, node.own_threats), node.enemy_threats)};
    Rows found;
    for (int context = 0; context < kContexts; ++context)
      found.rows[context] = &rows_[hashes[context] >> (64 - kRowBits)][node.free % 2][context];
    return found;
  }

 private:
  // Few enough to stay in the processor's cache. Contexts that share a row only blur the ordering.
  static constexpr int kRowBits = 7;

  alignas(64) std::array<std::array<std::array<Row, kContexts>, 2>, 1U << kRowBits> rows_{};
};

}  // namespace fourfall::drop
