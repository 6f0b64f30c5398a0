// The pairing bound (Allis's follow-up), which needs no search: what the player who has just moved
// (the follower) gets by always answering on top of the opponent (the leader). It builds on the
// claimeven, baseinverse, odd threat and before rules of Victor Allis's thesis.
//
// Cut each column off above one of the follower's threats, or leave it whole, so that an even
// number of empty cells remains. Pair them from the top of each column. Columns of odd length each
// leave their landing cell over; there is an even number of those, so they pair with each other.
//
//     F . F F      F  the follower's, by answering the cell below
//     L F L L      L  the leader's
//     F L ? x      ?  either's: the follower answers one with another
//     L ? x o      .  above a threat of the follower's, so never played
//
// The follower always has an answer, and the leader gets at most the L and ? cells. If those give
// the leader no line, the follower does not lose; if the F cells give the follower one, it wins.
//
// A column of odd length may be left loose instead. The follower is then sure of no cell in it, but
// answers on top wherever the leader plays, so the leader gets a cell only above the follower's.
// A disc in its top cell is answered like one in a ? cell, by any ? or loose cell.
#pragma once

#include "board/lines.hpp"
#include "search/drop/node.hpp"

namespace fourfall::drop {

template <class Word>
struct Shares {
  Word leader;    // the empty cells that the leader may get
  Word follower;  // the empty cells that the follower is sure of
  Word loose;     // those of the leader's that are in loose columns
};

// `free` counts the empty cells, with the leader to move.
template <class G, class Word>
FOURFALL_INLINE Shares<Word> pairing_shares(const G& geometry, Word occupied, Word follower_threats,
                                            int free) {
  const Word landing = landing_cells(geometry, occupied);
  const Word empty = Word(geometry.cells) & ~occupied;
  const Word waiting_threats = follower_threats & ~landing;
  Word answers(geometry.top_parity);
  if (free % 2 != 0) {
    // Cutting one column above a threat of the other parity removes an odd number of cells.
    // Without such a threat there is no pairing, and every column is loose.
    const Word odd_threats = waiting_threats & ~answers;
    const Word chosen = odd_threats & (Word(typename G::Bits{0}) - odd_threats);
    answers = (answers ^ marked_columns(geometry, chosen)) & ~where_zero(chosen);
  }
  answers = answers & ~landing;
  const Word played = empty & up_to_lowest(geometry, waiting_threats & answers);
  const Word sure = played & answers;
  return {played ^ sure, sure, played & where_zero(sure)};
}

// The same pairing with its columns of odd length loose, but for those that are cut off.
template <class G, class Word>
FOURFALL_INLINE Shares<Word> with_loose_columns(const G& geometry, Word occupied,
                                                Word follower_threats, Shares<Word> shares) {
  const Word left_over = landing_cells(geometry, occupied) & ~(shares.follower >> 1);
  const Word loose = marked_columns(geometry, left_over) & ~occupied &
                     ~marked_columns(geometry, follower_threats & shares.follower);
  return {shares.leader | loose, shares.follower & ~loose, loose};
}

// The first cells of the lines that the leader may finish before the follower has one. The leader
// must not be able to win at once.
template <class G, class Word>
FOURFALL_INLINE Word leader_lines(const G& geometry, Word leader_discs, Word follower_discs,
                                  Word follower_threats, Shares<Word> shares) {
  // The follower gets the cell under any loose one that the leader takes, and would win there.
  const Word cells = leader_discs | (shares.leader & ~((follower_threats & shares.loose) << 1));
  // The before rule: a line comes too late if the one just under it is the follower's by then.
  const Word answerable = follower_discs | shares.follower | shares.loose;
  const auto in_time = [&](int step) FOURFALL_INLINE_LAMBDA {
    return line_starts(geometry, cells, step) & ~(line_starts(geometry, answerable, step) << 1);
  };
  Word horizontal = in_time(geometry.stride);
  if constexpr (G::kConnect != 4) {
    // The aftereven rule: so does any horizontal line above one that the follower is sure of. It
    // saves little with lines of four. The second cell marks a line, as the first may be in a
    // strip.
    const int step = geometry.stride;
    const Word sure = line_starts(geometry, follower_discs | shares.follower, step) << step;
    horizontal = horizontal & ~((Word(geometry.cells) & ~up_to_lowest(geometry, sure)) >> step);
  }
  // The leader never gets two loose cells on top of each other.
  return line_starts(geometry, cells & ~shares.loose, 1) | horizontal |
         in_time(geometry.stride - 1) | in_time(geometry.stride + 1);
}

// The follower's least score, given that the leader gets no line in time.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int pairing_score(const G& geometry, Bits follower_discs, Shares<Bits> shares,
                                  int free) {
  // At the latest, the follower wins by taking the last cell that is played at all.
  const int never_played = free - count_bits(shares.leader | shares.follower);
  return has_line(geometry, follower_discs | shares.follower) ? win_score(never_played + 1) : 0;
}

// The least score of the player who has just moved, if either pairing holds.
template <class G, class Bits = typename G::Bits>
std::optional<int> pairing_bound(const G& geometry, const Node<Bits>& node) {
  const auto paired = pairing_shares(geometry, node.occupied, node.enemy_threats, node.free);
  std::optional<int> bound;
  for (const auto& shares :
       {paired, with_loose_columns(geometry, node.occupied, node.enemy_threats, paired)}) {
    if (!leader_lines(geometry, node.own, node.enemy(), node.enemy_threats, shares))
      bound = std::max(bound.value_or(0), pairing_score(geometry, node.enemy(), shares, node.free));
  }
  return bound;
}

}  // namespace fourfall::drop
