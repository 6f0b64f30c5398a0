// Information-set Monte Carlo search for Quatro. It knows only what it is shown.
//
// Each way to play the turn is an arm of a bandit, and the value network gives it a first estimate.
// Playouts refine those that may be best: each deals the hidden tiles in a way that the view makes
// likely, and plays on to the mover's next turn. A node is one playout. Only what happens within
// the turn is proven, since that needs no hidden tile.
#pragma once

#include <memory>
#include <mutex>

#include "search/quatro/bandit.hpp"
#include "search/quatro/knowledge.hpp"
#include "search/sampling_search.hpp"

namespace fourfall::sampling {

class Advisor final : public SamplingSearch {
 public:
  // It goes by all that `view` shows, which in a fair game is what the player to move can see.
  Advisor(std::unique_ptr<const Game> view, const Request& request);

  void sample(NodeCounter& counter) override;
  [[nodiscard]] std::vector<Evaluation> evaluations() const override;

 private:
  // One way to play the turn, and the state that it leads to.
  struct Candidate {
    quatro::State after;
    Turn turn;

    [[nodiscard]] bool ends_game() const { return after.ending != quatro::Ending::kNone; }
  };

  [[nodiscard]] int mover() const { return view_.state().player; }
  void form_beliefs();
  void add_candidates(quatro::Move move);
  [[nodiscard]] TurnValue first_estimate(const Candidate& candidate, const TurnJudge& judge) const;
  [[nodiscard]] quatro::State deal(const quatro::State& after, Random& random) const;
  [[nodiscard]] double play_out(const Candidate& candidate, std::uint64_t number) const;
  [[nodiscard]] std::pair<Evaluation, double> evaluate(quatro::Move move) const;

  std::unique_ptr<const Game> owned_view_;
  const quatro::Game& view_;
  const quatro::Rules& rules_;
  Request request_;
  Knowledge knowledge_;
  Beliefs beliefs_{};
  std::vector<Candidate> candidates_;

  mutable std::mutex mutex_;  // guards the bandit
  Bandit bandit_;             // has an arm for each candidate
};

}  // namespace fourfall::sampling
