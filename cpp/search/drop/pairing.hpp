// The pairing bound (Allis's follow-up), which needs no search: what the player who has just moved
// (the follower) gets by always answering on top of the opponent (the leader). It builds on the
// claimeven, baseinverse and odd threat rules of Victor Allis's thesis.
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
#pragma once

#include "board/lines.hpp"
#include "search/drop/node.hpp"

namespace fourfall::drop {

template <class Word>
struct Shares {
  Word leader;    // the empty cells that the leader may get
  Word follower;  // the empty cells that the follower is sure of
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
    // Without such a threat there is no pairing, and the leader may get any cell.
    const Word odd_threats = waiting_threats & ~answers;
    const Word chosen = odd_threats & (Word(typename G::Bits{0}) - odd_threats);
    answers = (answers ^ marked_columns(geometry, chosen)) & ~where_zero(chosen);
  }
  answers = answers & ~landing;
  const Word played = empty & up_to_lowest(geometry, waiting_threats & answers);
  return {played & ~answers, played & answers};
}

// The first cells of the lines that the leader may get.
template <class G, class Word>
FOURFALL_INLINE Word leader_lines(const G& geometry, Word leader_discs, Word occupied,
                                  Shares<Word> shares) {
  const Word cells = leader_discs | shares.leader;
  if constexpr (G::kConnect == 4) {
    return line_starts(geometry, cells);
  } else {
    // Allis's vertical rule. Even without a pairing, the follower gets one cell of each pair from
    // the top of a column, by answering on top. That stops every stack with such a pair in it,
    // as one of three or more cells has if it holds an upper one.
    const Word upper_cells = Word(geometry.top_parity) & ~occupied &
                             ~landing_cells(geometry, occupied) & where_zero(shares.follower);
    return line_starts(geometry, cells & ~upper_cells, 1) |
           line_starts(geometry, cells, geometry.stride) |
           line_starts(geometry, cells, geometry.stride - 1) |
           line_starts(geometry, cells, geometry.stride + 1);
  }
}

// The leader's `lines`, without those that come too late (Allis's aftereven rule): a horizontal
// line above one that the follower is sure of cannot be finished first. The copies for lines of
// four skip this and the vertical rule, which save little there.
template <class G, class Word>
FOURFALL_INLINE Word lines_in_time(const G& geometry, Word lines, Word leader_discs,
                                   Word follower_discs, Shares<Word> shares) {
  if constexpr (G::kConnect == 4) {
    return lines;
  } else {
    // A line is marked by its second cell here, as its first may be in a strip.
    const int step = geometry.stride;
    const Word sure = line_starts(geometry, follower_discs | shares.follower, step) << step;
    const Word too_late = (Word(geometry.cells) & ~up_to_lowest(geometry, sure)) >> step;
    const Word cells = leader_discs | shares.leader;
    const Word others = line_starts(geometry, cells, 1) | line_starts(geometry, cells, step - 1) |
                        line_starts(geometry, cells, step + 1);
    return lines & (others | ~too_late);
  }
}

// The follower's least score, given that the leader gets no line in time.
template <class G, class Bits = typename G::Bits>
FOURFALL_INLINE int pairing_score(const G& geometry, Bits follower_discs, Shares<Bits> shares,
                                  int free) {
  // At the latest, the follower wins by taking the last cell that is played at all.
  const int never_played = free - count_bits(shares.leader | shares.follower);
  return has_line(geometry, follower_discs | shares.follower) ? win_score(never_played + 1) : 0;
}

}  // namespace fourfall::drop
