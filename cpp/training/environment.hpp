// Many games of one variant that step together, for training and for batched searches.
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

// A row's game, if it began in the usual way and its chance events come from the environment.
struct Episode {
  std::uint64_t number = 0;           // how many games the row has had before
  std::vector<std::int16_t> actions;  // the decisions
};

class Environment;

// The positions after every legal move. Each has the row that it came from, and the move.
struct Expansion {
  std::unique_ptr<Environment> children;
  std::vector<std::int64_t> parents;
  std::vector<std::int64_t> actions;
};

// With `auto_reset`, a finished game restarts at once. Without, it stays and has no legal action.
// Every index of a row that is passed in must be in range.
class Environment {
 public:
  using Rows = std::span<const std::int64_t>;

  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  virtual ~Environment() = default;

  static std::unique_ptr<Environment> make(const Variant& variant, std::size_t count, Bits64 seed,
                                           bool auto_reset = true);

  [[nodiscard]] const Variant& variant() const { return *variant_; }
  [[nodiscard]] std::size_t size() const { return numbers_.size(); }
  [[nodiscard]] virtual int action_count() const = 0;
  [[nodiscard]] virtual std::size_t observation_size() const = 0;

  // The row's game so far, which goes on with the same chance events.
  [[nodiscard]] virtual std::unique_ptr<Game> game(std::size_t row) const = 0;

  // Puts a copy of the game in the row. Throws if it cannot be played on here.
  virtual void load(std::size_t row, const Game& game) = 0;

  [[nodiscard]] std::vector<Episode> episodes() const;

  // Throws an illegal-move error if an episode does not replay.
  virtual void restore(const std::vector<Episode>& episodes) = 0;

  // Gives up each game that is under way for a new one.
  virtual void reset() = 0;

  // Takes an action for each row. If one is illegal, throws and changes no game.
  virtual void step(std::span<const std::int64_t> actions, RewardBuffers buffers) = 0;

  // The children are in the order of their parents and then of the actions, and never restart.
  [[nodiscard]] virtual Expansion expand() const = 0;

  // Copies of these rows.
  [[nodiscard]] virtual std::unique_ptr<Environment> take(Rows rows) const = 0;

  // Copies each row of `other`, which is not this one, to its place in `rows`. If that cannot be
  // done, throws and changes no game.
  virtual void put(Rows rows, const Environment& other) = 0;

  virtual void observe(ObservationBuffers buffers) const = 0;
  // How the games that ended in the last step stood. The other rows are left alone.
  virtual void observe_ended(std::int8_t* observations) const = 0;
  // Which games are over, and what each player got in those.
  virtual void write_results(RewardBuffers buffers) const = 0;
  virtual void write_turns(std::int8_t* turns) const = 0;
  // A hash of each position. With `mirror`, it is shared with a mirror image of equal value.
  virtual void write_keys(std::uint64_t* keys, bool mirror) const = 0;

 protected:
  Environment(std::shared_ptr<const Variant> variant, Bits64 seed, bool auto_reset)
      : variant_(std::move(variant)), seed_(seed), auto_reset_(auto_reset) {}

  [[nodiscard]] Bits64 seed_of(std::size_t row) const {
    return Random(Random(seed_, row).next(), numbers_[row]).next();
  }
  // Throws unless a game of that variant, finished or not, may be put in the row.
  void check_newcomer(std::size_t row, const Variant& variant, bool is_over) const;
  [[noreturn]] void refuse(std::size_t row, std::int64_t action) const;

  std::shared_ptr<const Variant> variant_;
  Bits64 seed_;
  bool auto_reset_;
  std::vector<std::uint64_t> numbers_;  // each row's `Episode::number`
};

ObservationLayout layout_of(const Variant& variant);

// What `player`, from 1, observes.
std::vector<std::int8_t> observation_of(const Game& game, int player);

}  // namespace fourfall::training
