// Information-set Monte Carlo search for Quatro. It is given only a view.
//
// Each way to play the turn is an arm of a bandit. A playout deals the hidden tiles in a way that
// the view allows and plays to the end, and the arms that do well get more playouts. A node is one
// playout. Only what happens within the turn is proven, since that needs no hidden tile.
#pragma once

#include <atomic>
#include <deque>
#include <memory>

#include "search/quatro/knowledge.hpp"
#include "search/sampling_search.hpp"

namespace fourfall::sampling {

class Advisor final : public SamplingSearch {
 public:
  Advisor(const quatro::Game& game, const Request& request);

  void sample(NodeCounter& counter) override;
  [[nodiscard]] std::vector<Evaluation> evaluations() const override;

 private:
  // One way to play the turn: a move and, after a swap tile, a swap.
  struct Turn {
    quatro::State after;
    quatro::Move move;
    std::optional<quatro::Move> swap;
    double prior = 0;  // a first guess at the expected points
  };

  // A turn with the results of its playouts. A win is two half points.
  struct Arm {
    explicit Arm(const Turn& played) : turn(played) {}

    [[nodiscard]] bool ends_game() const { return turn.after.ending != quatro::Ending::kNone; }
    [[nodiscard]] double weight() const;
    [[nodiscard]] double mean() const;
    [[nodiscard]] double lower_confidence_bound() const;

    Turn turn;
    std::atomic<std::uint64_t> playouts{0};
    std::atomic<std::uint64_t> half_points{0};
  };

  [[nodiscard]] std::vector<Turn> best_turns(quatro::Move move) const;
  [[nodiscard]] double prior_of(const quatro::State& after) const;
  [[nodiscard]] Arm* select_arm();
  void play_out(Arm& arm) const;
  [[nodiscard]] std::pair<Evaluation, double> evaluate(quatro::Move move) const;

  std::unique_ptr<const Game> owned_view_;
  const quatro::Game& view_;
  const quatro::Rules& rules_;
  Request request_;
  Knowledge knowledge_;
  std::deque<Arm> arms_;
};

}  // namespace fourfall::sampling
