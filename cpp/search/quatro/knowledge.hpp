// What a view's history reveals about the tiles that are face down, and random deals that agree.
#pragma once

#include <vector>

#include "games/quatro/game.hpp"

namespace fourfall::sampling {

class Knowledge {
 public:
  explicit Knowledge(const quatro::Game& view);

  // The tiles that each of `owner`'s hidden ones could be, never leaving out a real possibility.
  [[nodiscard]] std::vector<quatro::Tiles> possibilities(int owner) const;

  // Turns the hidden tiles face up at random. `state` is the view's, or one that follows from it
  // by its player's own moves.
  void deal(quatro::State& state, Random& random) const;

 private:
  // One hidden tile: whose it is, and the tiles that it could be.
  struct Slot {
    int owner;
    quatro::Tiles could_be;
  };

  void observe(const quatro::Rules& rules, const quatro::State& before, quatro::Move move,
               const quatro::State& after);
  bool try_deal(quatro::State& state, Random& random, bool strictly) const;

  std::vector<Slot> slots_;  // one for each hidden tile
  quatro::Tiles unseen_;     // the tiles in the bag or in hidden hands
};

}  // namespace fourfall::sampling
