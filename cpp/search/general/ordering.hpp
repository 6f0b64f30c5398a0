// Move ordering for the general search: central cells first, whatever the game prefers, and in
// large subtrees what the network expects to be quick to prove. It affects only the cost of a
// search, never its result.
#pragma once

#include <array>
#include <optional>

#include "search/general/game_tree.hpp"
#include "search/network/cost_network.hpp"

namespace fourfall::general {

template <disc::GameRules R>
class Ordering {
 public:
  using Bits = typename R::Bits;
  using State = disc::State<Bits>;

  Ordering(const typename R::Geometry& geometry, const network::CostNetwork* network) {
    if (network != nullptr) network_.emplace(*network);
    for (int column = 0; column < geometry.columns; ++column) {
      for (int row = 0; row < geometry.rows; ++row) {
        cell_ratings_[bit_index(geometry, column, row)] =
            -(kOffCentre * distance_from_centre(geometry.columns, column)) -
            (kOffMiddleRow * distance_from_centre(geometry.rows, row));
      }
    }
  }

  [[nodiscard]] FOURFALL_INLINE int rate(const R& rules, const State& state, Step step,
                                         const State& child, bool attacking) const {
    const int rating =
        cell_ratings_[step.first.bit] + disc::rate_move(rules, state, step.first, child, attacking);
    const bool has_follow_ups = !R::kOwnFamily && !rules.traits.turns_alternate;
    return has_follow_ups ? rating + rate_turn(rules, state, step, child) : rating;
  }

  // Whether there is a network, and a node with so many moves to go and children is worth its time.
  [[nodiscard]] bool repays_network(int depth, std::size_t children) const {
    constexpr int kLeastDepth = 11;
    constexpr std::size_t kMostChildren = 14;
    return network_ && depth >= kLeastDepth && children > 1 && children <= kMostChildren;
  }

  // To be added to the child's rating.
  int rate_by_network(const R& rules, const State& child, int attacker, bool attacking) {
    using enum network::Claim;
    const network::Costs costs = network_->costs_of(rules, child);
    const int promise = child.mover == attacker ? costs[kMoverDoesNotWin] - costs[kMoverWins]
                                                : costs[kOtherDoesNotWin] - costs[kOtherWins];
    return attacking ? promise : -promise;
  }

  // Remembers the step as the killer for positions with as many discs.
  void note_cutoff(const State& state, Step step) {
    killers_[state.mover][count_bits(state.occupied())] = step;
  }

 private:
  // Where turns have follow-ups, a node has some hundred children, and a closer look pays.
  [[nodiscard]] FOURFALL_NOINLINE int rate_turn(const R& rules, const State& state, Step step,
                                                const State& child) const {
    constexpr int kPass = -300;
    constexpr int kKiller = 100;
    constexpr int kThreatens = 100;
    const Step& killer = killers_[state.mover][count_bits(state.occupied())];
    return (step.last.kind == disc::Kind::kPass ? kPass : 0) +
           (killer.first == step.first && killer.last == step.last ? kKiller : 0) +
           (disc::is_threatened(rules, child) ? kThreatens : 0) -
           (disc::advantage(rules, child) / 2);
  }

  static constexpr int kOffCentre = 10;
  static constexpr int kOffMiddleRow = 3;

  std::optional<network::CostEvaluator<Bits>> network_;
  std::array<int, kMaxGridBits> cell_ratings_{};
  std::array<std::array<Step, kMaxGridBits + 1>, 2> killers_{};
};

}  // namespace fourfall::general
