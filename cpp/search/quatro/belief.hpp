// What the table can guess about one player's hand from how that player has played. Unlike
// `Knowledge` it is small and approximate, so that playouts can keep one for every player.
#pragma once

#include <algorithm>
#include <array>

#include "games/quatro/state.hpp"

namespace fourfall::sampling {

// A player who leaves winning tiles open often holds one. Hands that do count as this many times
// more likely than chance alone would make them, which is about what self-play shows.
inline constexpr int kThreatOdds = 10;

struct Belief {
  using Tiles = quatro::Tiles;
  static constexpr Tiles kAny = ~Tiles{0};

  // What each held tile could be, the newest first. A short hand uses the first ones.
  std::array<Tiles, quatro::kHandSize> slots{kAny, kAny, kAny};
  Tiles threats = 0;  // the winning tiles that the player's last turn left open

  // Notes that the player did not win, and so holds none of `winners`.
  void rule_out(Tiles winners) {
    for (Tiles& slot : slots) slot &= ~winners;
  }

  // Notes that `tile` has left a hand of `size`, and that the hand is to be refilled.
  void replace(Tiles tile, int size) {
    int gone = size - 1;  // the oldest slot that could be the tile
    while (gone > 0 && (slots[gone] & tile) == 0) --gone;
    std::array<Tiles, quatro::kHandSize> refilled{kAny, kAny, kAny};
    for (int slot = size - 1, place = quatro::kHandSize; slot >= 0; --slot) {
      if (slot != gone) refilled[--place] = slots[slot];
    }
    slots = refilled;
  }
};

// The chances that one hand holds certain tiles, for an observer who cannot see `unseen`.
class HandOdds {
 public:
  using Tiles = quatro::Tiles;

  HandOdds(const Belief& belief, int size, Tiles unseen)
      : size_(size), threats_(belief.threats & unseen) {
    for (int slot = 0; slot < size; ++slot) {
      const Tiles likely = belief.slots[slot] & unseen;
      slots_[slot] = likely != 0 ? likely : unseen;  // the guess can be wrong
      // Each of the older slots, which are narrower, takes one of this one's tiles.
      int rivals = 0;
      for (int older = slot + 1; older < size; ++older)
        rivals += (belief.slots[older] & unseen & ~slots_[slot]) == 0 ? 1 : 0;
      share_[slot] = 1.0 / std::max(1, count_bits(slots_[slot]) - rivals);
    }
    no_threat_ = by_chance_none_of(threats_);
    scale_ = 1 / (kThreatOdds - ((kThreatOdds - 1) * no_threat_));
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Tiles threats() const { return threats_; }

  // The chance that the hand holds none of `tiles`, by Bayes' rule with `kThreatOdds`.
  [[nodiscard]] double none_of(Tiles tiles) const {
    const double none = by_chance_none_of(tiles);
    if (threats_ == 0) return none;
    return scale_ *
           ((kThreatOdds * none) - ((kThreatOdds - 1) * by_chance_none_of(tiles | threats_)));
  }

  // The chance that the one tile that a minus 2 leaves is none of `tiles`.
  [[nodiscard]] double survivor_is_none_of(Tiles tiles) const {
    double held = 0;  // the expected number of them in the hand
    for (int slot = 0; slot < size_; ++slot) {
      const double misses = 1 - chance(slot, threats_);
      const double unthreatening =
          misses > 0 ? chance(slot, tiles & ~threats_) * no_threat_ / misses : 0;
      held += (kThreatOdds * chance(slot, tiles)) - ((kThreatOdds - 1) * unthreatening);
    }
    return std::clamp(1 - (scale_ * held / std::max(1, size_)), 0.0, 1.0);
  }

 private:
  [[nodiscard]] double chance(int slot, Tiles tiles) const {
    return std::min(1.0, count_bits(slots_[slot] & tiles) * share_[slot]);
  }
  [[nodiscard]] double by_chance_none_of(Tiles tiles) const {
    double none = 1;
    for (int slot = 0; slot < size_; ++slot) none *= 1 - chance(slot, tiles);
    return none;
  }

  int size_;
  Tiles threats_;
  std::array<Tiles, quatro::kHandSize> slots_{};
  std::array<double, quatro::kHandSize> share_{};  // the chance of each tile that a slot could be
  double no_threat_ = 1;
  double scale_ = 1;
};

}  // namespace fourfall::sampling
