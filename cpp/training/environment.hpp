// Many games of one variant that step together, for training. A finished game restarts at once.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "games/game.hpp"
#include "games/observation.hpp"

namespace fourfall::training {

// A row for each game, all zeros beforehand.
struct ObservationBuffers {
  std::int8_t* observations;
  bool* masks;
};
struct RewardBuffers {
  float* rewards;  // a column for each player
  bool* done;
};

// All that is needed to play one row's game again.
struct Episode {
  std::uint64_t number = 0;
  std::vector<std::int16_t> actions;  // the decisions
};

class Environment {
 public:
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  virtual ~Environment() = default;

  static std::unique_ptr<Environment> make(const Variant& variant, std::size_t count, Bits64 seed);

  [[nodiscard]] const Variant& variant() const { return *variant_; }
  [[nodiscard]] const std::vector<Episode>& episodes() const { return episodes_; }

  // The row's game so far, which goes on with the same chance events.
  [[nodiscard]] std::unique_ptr<Game> game(std::size_t row) const;

  // Gives up each game that is under way for a new one.
  virtual void reset() = 0;

  // Throws an illegal-move error if an episode does not replay.
  virtual void restore(const std::vector<Episode>& episodes) = 0;

  // Takes an action for each row. If one is illegal, throws and changes no game.
  virtual void step(std::span<const std::int64_t> actions, RewardBuffers buffers) = 0;

  virtual void observe(ObservationBuffers buffers) const = 0;
  virtual void write_turns(std::int8_t* turns) const = 0;

 protected:
  Environment(const Variant& variant, std::size_t count, Bits64 seed)
      : episodes_(count), variant_(std::make_shared<Variant>(variant)), seed_(seed) {}

  [[nodiscard]] Bits64 seed_of(std::size_t row) const {
    return Random(Random(seed_, row).next(), episodes_[row].number).next();
  }
  [[noreturn]] void refuse(std::size_t row, std::int64_t action) const;

  std::vector<Episode> episodes_;

 private:
  std::shared_ptr<const Variant> variant_;
  Bits64 seed_;
};

ObservationLayout layout_of(const Variant& variant);

// What `player`, from 1, observes.
std::vector<std::int8_t> observation_of(const Game& game, int player);

}  // namespace fourfall::training
