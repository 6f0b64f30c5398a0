// A Quatro position, whole or as one player sees it.
#pragma once

#include <array>
#include <numeric>

#include "games/quatro/actions.hpp"

namespace fourfall::quatro {

inline constexpr int kHandSize = 3;
inline constexpr int kIdleTurnsToDraw = 40;

// What is due next. The last four are chance events.
//   kChoice  the move that opens a turn: a placement, or else a discard or a pass
//   kSwap    the swap after a swap tile
//   kDrawn   placing the tile that was drawn for a discard, or a pass
//   kDeal    a draw of the first deal
//   kRedraw  the draw after a discard
//   kMinus   the next player's loss of a tile, after a minus 2
//   kRefill  a draw at the end of a turn
enum class Step : std::uint8_t { kChoice, kSwap, kDrawn, kDeal, kRedraw, kMinus, kRefill };
// How the game has ended, if it has.
enum class Ending : std::uint8_t { kNone, kLine, kBlocked, kStalled };

// Each tile is in exactly one of the grid, a hand and the bag. Players count from 0.
struct State {
  Grid grid;
  std::array<Tiles, kMaxPlayers> hands{};          // the tiles that are face up
  std::array<std::uint8_t, kMaxPlayers> hidden{};  // how many more each hand holds, face down
  Tiles bag = 0;                                   // also holds the tiles that are face down
  std::uint8_t player = 0;
  Step step = Step::kDeal;
  std::uint8_t drawn = 0;         // at kDrawn, the kind of the tile that was drawn
  std::uint8_t idle = 0;          // turns in a row that have added no tile to the grid
  Ending ending = Ending::kNone;  // with kLine, the previous player has won

  [[nodiscard]] int hand_size(int owner) const { return count_bits(hands[owner]) + hidden[owner]; }
  [[nodiscard]] int hidden_count() const {
    return std::accumulate(hidden.begin(), hidden.end(), 0);
  }
  [[nodiscard]] int bag_size() const { return count_bits(bag) - hidden_count(); }
  [[nodiscard]] Tiles outside_grid() const {
    Tiles outside = bag;
    for (const Tiles hand : hands) outside |= hand;
    return outside;
  }
  [[nodiscard]] bool chance_due() const { return step >= Step::kDeal; }

  // The state with every hand but `viewer`'s face down.
  [[nodiscard]] State seen_by(int viewer) const {
    State seen = *this;
    for (int owner = 0; owner < kMaxPlayers; ++owner) {
      if (owner == viewer) continue;
      seen.hidden[owner] = static_cast<std::uint8_t>(hand_size(owner));
      seen.bag |= std::exchange(seen.hands[owner], 0);
    }
    if (player != viewer) seen.drawn = kHidden;
    return seen;
  }
};

// A list of moves without allocation. No state has more legal moves than there are tiles.
class MoveList {
 public:
  void add(Move move) { add_if(true, move); }

  // Adds the move if it is wanted, without a branch, which the processor could not predict.
  void add_if(bool wanted, Move move) {
    assert(size_ < kMaxTiles);
    moves_[size_] = move;
    size_ += wanted ? 1 : 0;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Move operator[](int index) const { return moves_[index]; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }

  template <class Visitor>
  void for_each(Visitor&& visit) const {
    for (const Move move : *this) visit(move);
  }

 private:
  std::array<Move, kMaxTiles> moves_;  // left uninitialised: only the first `size_` are read
  int size_ = 0;
};

}  // namespace fourfall::quatro
