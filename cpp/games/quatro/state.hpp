// A Quatro position, whole or as one player sees it.
#pragma once

#include <array>
#include <numeric>

#include "games/quatro/actions.hpp"

namespace fourfall::quatro {

inline constexpr int kHandSize = 3;
inline constexpr int kIdleTurnsToDraw = 40;

// What is due. The last four are chance events.
enum class Step : std::uint8_t { kChoice, kSwap, kDrawn, kDeal, kRedraw, kMinus, kRefill };
enum class Ending : std::uint8_t { kNone, kLine, kBlocked, kStalled };

struct State {
  Grid grid;
  std::array<Tiles, kMaxPlayers> hands{};
  std::array<std::uint8_t, kMaxPlayers> hidden{};  // how many more each hand holds, face down
  Tiles bag = 0;                                   // also holds the tiles that are face down
  std::uint8_t player = 0;
  Step step = Step::kDeal;
  std::uint8_t drawn = 0;  // the kind, at kDrawn
  std::uint8_t idle = 0;
  Ending ending = Ending::kNone;  // a line is the previous player's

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

  // With every hand but `viewer`'s face down.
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

class MoveList {  // only the first `size_` moves are read
 public:
  void add(Move move) { add_if(true, move); }

  // Written without a branch, which the processor could not predict.
  void add_if(bool wanted, Move move) {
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
  std::array<Move, kMaxTiles> moves_;
  int size_ = 0;
};

}  // namespace fourfall::quatro
