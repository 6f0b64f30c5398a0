// Shares playouts among the ways to play a turn, and estimates each one's points and their error.
//
// It uses no arithmetic but +, -, *, / and the square root, which every processor rounds alike.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/quatro/turn_judge.hpp"

namespace fourfall::sampling {

class Bandit {
 public:
  // The playouts that are handed out together, so that choosing takes little of the time.
  static constexpr int kBatch = 4;

  // Adds the next arm. Those of one move must follow each other. `settled` says that the value is
  // certain, so that the arm needs no playouts.
  void add(int move, TurnValue prior, bool settled) {
    if (arms_.empty() || arms_.back().move != move) moves_.push_back({arms_.size(), arms_.size()});
    arms_.push_back({move, prior, settled});
    ++moves_.back().end;
  }

  // A batch of playouts to run: the arm, and how many that arm has been given before.
  struct Pull {
    std::size_t arm;
    std::uint64_t first;
  };

  // The next batch, or none if every arm is settled. With `each_move`, every other one goes to the
  // moves in turn, so that the poor ones get a close estimate too.
  std::optional<Pull> next(bool each_move) {
    std::optional<std::size_t> arm;
    if (each_move && pulls_ % 2 == 1) arm = choose(moves_[pulls_ / 2 % moves_.size()]);
    if (!arm) arm = choose({0, arms_.size()});
    if (!arm) return std::nullopt;
    ++pulls_;
    return Pull{*arm, kBatch * arms_[*arm].pulls++};
  }

  // Records the points of playouts in which the next player could not win at once.
  void record(std::size_t index, std::span<const double> points) {
    Arm& arm = arms_[index];
    drift_sum_ -= arm.surprises * arm.share;
    drift_weight_ -= 1 - (kPriorWeight * arm.share);
    for (const double each : points) {
      const double surprise = each - arm.prior.if_safe;
      arm.surprises += surprise;
      arm.squared_surprises += surprise * surprise;
    }
    arm.playouts += points.size();
    arm.share = 1 / (kPriorWeight + static_cast<double>(arm.playouts));
    const double mean = arm.surprises * arm.share;
    const double mean_square =
        (arm.squared_surprises + (kPriorWeight * kUsualVariance)) * arm.share;
    arm.error = std::sqrt((mean_square - (mean * mean)) * arm.share);
    drift_sum_ += mean;
    drift_weight_ += 1 - (kPriorWeight * arm.share);
    drift_ = drift_sum_ / drift_weight_;
  }

  [[nodiscard]] std::uint64_t playouts(std::size_t index) const { return arms_[index].playouts; }

  // The arm's expected points: the mean of its playouts, in which its prior counts as several.
  [[nodiscard]] double estimate(std::size_t index) const {
    const Arm& arm = arms_[index];
    if (arm.settled) return arm.prior.points();
    const double correction = (arm.surprises + (kPriorWeight * drift_)) * arm.share;
    return arm.prior.safety * (arm.prior.if_safe + correction);
  }

  [[nodiscard]] double standard_error(std::size_t index) const {
    return arms_[index].settled ? 0 : arms_[index].prior.safety * arms_[index].error;
  }

 private:
  static constexpr double kPriorWeight = 30;      // how many playouts a prior counts as
  static constexpr double kUsualVariance = 0.04;  // of one playout's points
  static constexpr double kOptimism = 2;  // the standard errors in an upper confidence bound

  struct Arm {
    int move;
    TurnValue prior;
    bool settled;
    std::uint64_t pulls = 0;
    std::uint64_t playouts = 0;  // those that have finished
    double surprises = 0;        // the sum of the playouts' points, each less the prior
    double squared_surprises = 0;
    double share = 1 / kPriorWeight;  // of one playout in the mean
    double error = std::sqrt(kUsualVariance / kPriorWeight);
  };

  struct Range {
    std::size_t first;
    std::size_t end;
  };

  // The arm to sample, as in the LUCB algorithm: the leader, or the challenger, which of the others
  // has the highest upper confidence bound. Whichever has had fewer playouts gets these, so the two
  // are compared on the same deals.
  [[nodiscard]] std::optional<std::size_t> choose(Range range) const {
    const auto leader = highest(range, 0, std::nullopt);
    const auto challenger = highest(range, kOptimism, leader);
    return challenger && arms_[*challenger].pulls < arms_[*leader].pulls ? challenger : leader;
  }

  // The unsettled arm, other than `except`, whose estimate is highest with so many errors added.
  [[nodiscard]] std::optional<std::size_t> highest(Range range, double errors,
                                                   std::optional<std::size_t> except) const {
    std::optional<std::size_t> best;
    double best_bound = 0;
    for (std::size_t index = range.first; index < range.end; ++index) {
      if (arms_[index].settled || index == except) continue;
      const double bound = estimate(index) + (errors * standard_error(index));
      if (best && bound <= best_bound) continue;
      best = index;
      best_bound = bound;
    }
    return best;
  }

  std::vector<Arm> arms_;
  std::vector<Range> moves_;  // the arms of each
  std::uint64_t pulls_ = 0;

  // The drift is how far playouts come out above their priors, over all arms. It is added to every
  // prior, or else arms without playouts would look best wherever the network is too hopeful.
  double drift_ = 0;
  double drift_sum_ = 0;
  double drift_weight_ = 1;  // starts with one arm's worth of no drift
};

}  // namespace fourfall::sampling
