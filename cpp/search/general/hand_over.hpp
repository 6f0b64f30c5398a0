// Hands a state that has become a drop game over to the drop search, which is many times faster,
// and turns that search's scores into the general search's values.
#pragma once

#include <memory>
#include <optional>

#include "games/disc/score.hpp"
#include "search/exact_search.hpp"
#include "search/general/bounds.hpp"

namespace fourfall::general {

// One thread's adapter: it puts the general search's questions to the drop search.
class HandOver {
 public:
  // Without a `search`, the game never becomes a drop game.
  HandOver(DropSearch* search, NodeCounter& counter, ProverOptions options)
      : search_(search), counter_(counter), options_(options) {
    options_.network = nullptr;  // it knows the game that hands over, and not the drop game
  }

  [[nodiscard]] bool possible() const { return search_ != nullptr; }

  // As `Prover::test`, or kAborted. The discs are in the layout that `with_geometry` gives.
  FOURFALL_NOINLINE int test(Bits128 own, Bits128 occupied, int free, bool attacking, int target) {
    if (!tester_) tester_ = search_->tester(counter_, options_);
    // The least score of a win that comes within the target's distance.
    const int moves_before = (distance_of(target) - (attacking ? 1 : 2)) / 2;
    const int least = std::max(1, disc::win_score(attacking ? free : free - 1, moves_before));
    const auto score = tester_->test(own, occupied, attacking ? least : 1 - least);
    if (!score) return kAborted;
    return (attacking ? *score : -*score) > 0 ? value_at(disc::distance_of(free, *score)) : kNever;
  }

 private:
  DropSearch* search_;
  NodeCounter& counter_;
  ProverOptions options_;
  std::unique_ptr<ScoreTester> tester_;  // made when first needed, as most searches never get here
};

}  // namespace fourfall::general
