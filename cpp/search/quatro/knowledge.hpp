// What a view's history reveals about the tiles that are face down, and random deals that agree.
#pragma once

#include <vector>

#include "games/quatro/game.hpp"
#include "games/quatro/tactics.hpp"

namespace fourfall::sampling {

// The tiles that would win within a turn. That is all of them if a position was given as text with
// a line that has yet to be judged.
inline quatro::Tiles winners_on(const quatro::TileSet& set, const quatro::Grid& grid) {
  return quatro::has_line(grid) ? set.all() : quatro::WinFinder::winning_tiles(set, grid);
}

class Knowledge {
 public:
  // What is taken for granted about the other players: that they keep the rules, or also that they
  // never overlook a win. The second is a guess, and may rule out a tile that they do hold.
  enum class Assume : std::uint8_t { kLegalPlay, kWinsAreTaken };

  explicit Knowledge(const quatro::Game& view, Assume assume = Assume::kLegalPlay);

  // The tiles that each of `owner`'s hidden ones could be.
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

  Assume assume_;
  std::vector<Slot> slots_;  // one for each hidden tile
  quatro::Tiles unseen_;     // the tiles in the bag or in hidden hands
};

}  // namespace fourfall::sampling
