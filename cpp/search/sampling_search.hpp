// The search of games with chance and hidden tiles, as the solver's front sees it. It samples what
// is hidden, and so proves only what happens within the turn.
#pragma once

#include <memory>
#include <vector>

#include "games/game.hpp"
#include "search/evaluation.hpp"

namespace fourfall {

// The playouts for a search that is given no limit.
inline constexpr std::uint64_t kDefaultPlayouts = 20'000;

// The search of one position.
class SamplingSearch {
 public:
  SamplingSearch() = default;
  SamplingSearch(const SamplingSearch&) = delete;
  SamplingSearch& operator=(const SamplingSearch&) = delete;
  virtual ~SamplingSearch() = default;

  // Adds playouts until the counter runs out. Several threads may call it at once.
  virtual void sample(NodeCounter& counter) = 0;

  // The evaluation of the position, or under `each_move` of each legal move in the order of their
  // actions.
  [[nodiscard]] virtual std::vector<Evaluation> evaluations() const = 0;
};

// Each of these is for a game that is not a disc game.

// Throws a position error unless the game is over or its player to move has a decision to make
// with a hand that is known.
void check_advisable(const Game& game);

// It keeps only the view of the player to move, whatever else `game` knows.
std::unique_ptr<SamplingSearch> make_sampling_search(const Game& game, const Request& request);

// As `count_sequences`. Throws a position error while tiles are hidden.
std::uint64_t count_tile_sequences(const Game& game, int depth, NodeCounter& counter);

}  // namespace fourfall
