// The environment for one kind of game. A `Slot` is one such game: ClassicSlot, DiscSlot or
// QuatroSlot. Each has the members that this class calls, and is cheap to copy.
#pragma once

#include <string>
#include <utility>

#include "games/errors.hpp"
#include "games/new_game.hpp"
#include "training/environment.hpp"

namespace fourfall::training {

template <class Slot>
class Slots final : public Environment {
 public:
  Slots(const Variant& variant, std::size_t count, Bits64 seed, bool auto_reset)
      : Environment(std::make_shared<Variant>(variant), seed, auto_reset),
        shared_(variant),
        observation_size_(size_of(layout_of(variant))),
        rows_(count) {
    numbers_.resize(count);
    for (std::size_t row = 0; row < count; ++row) begin(row, 0);
  }

  // One with no rows yet, and otherwise like `model`.
  Slots(const Slots& model, bool auto_reset)
      : Environment(model.variant_, model.seed_, auto_reset),
        shared_(model.shared_),
        observation_size_(model.observation_size_) {}

  [[nodiscard]] int action_count() const override { return shared_.actions.count(); }
  [[nodiscard]] std::size_t observation_size() const override { return observation_size_; }

  [[nodiscard]] std::unique_ptr<Game> game(std::size_t row) const override {
    auto replayed = new_game(variant_, rows_[row].start_position(shared_, variant()));
    for (const int action : rows_[row].actions()) replayed->play(action);
    replayed->set_seed(rows_[row].seed());
    return replayed;
  }

  void load(std::size_t row, const Game& game) override {
    check_newcomer(row, game.variant(), game.outcome().has_value());
    Slot loaded;
    loaded.load(shared_, game, seed_of(row));
    rows_[row] = std::move(loaded);
  }

  void restore(const std::vector<Episode>& episodes) override {
    if (episodes.size() != size()) fail_move("there must be an episode for each row");
    for (std::size_t row = 0; row < size(); ++row) {
      begin(row, episodes[row].number);
      for (const int action : episodes[row].actions) {
        if (!allows(rows_[row], action)) refuse(row, action);
        rows_[row].play(shared_, action);
        if (rows_[row].is_over() && auto_reset_) begin(row, numbers_[row] + 1);
      }
    }
  }

  void reset() override {
    ended_.clear();
    for (std::size_t row = 0; row < size(); ++row) {
      if (!rows_[row].is_new()) begin(row, numbers_[row] + 1);
    }
  }

  void step(std::span<const std::int64_t> actions, RewardBuffers buffers) override {
    const std::span rows(rows_);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!allows(rows[row], actions[row]) && !rows[row].is_over()) refuse(row, actions[row]);
    }
    ended_.clear();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!rows[row].is_over()) {
        rows[row].play(shared_, static_cast<int>(actions[row]));
        if (!rows[row].is_over()) continue;
        finish(row, buffers.rewards);
      }
      buffers.done[row] = true;
    }
  }

  [[nodiscard]] Expansion expand() const override {
    std::size_t count = 0;
    for (const Slot& slot : rows_) count += slot.move_count(shared_);
    auto children = std::make_unique<Slots>(*this, false);
    children->numbers_.resize(count);
    children->rows_.reserve(count);
    Expansion expansion{nullptr, std::vector<std::int64_t>(count),
                        std::vector<std::int64_t>(count)};
    std::int64_t* parents = expansion.parents.data();
    std::int64_t* actions = expansion.actions.data();
    for (std::size_t row = 0; row < size(); ++row) {
      const Slot& parent = rows_[row];
      parent.for_each_action(shared_, [&](int action) {
        children->rows_.emplace_back(parent).play(shared_, action);
        *parents++ = static_cast<std::int64_t>(row);
        *actions++ = action;
      });
    }
    expansion.children = std::move(children);
    return expansion;
  }

  [[nodiscard]] std::unique_ptr<Environment> take(Rows rows) const override {
    auto taken = std::make_unique<Slots>(*this, auto_reset_);
    taken->rows_.reserve(rows.size());
    taken->numbers_.reserve(rows.size());
    for (const std::int64_t row : rows) {
      taken->rows_.push_back(rows_[row]);
      taken->numbers_.push_back(numbers_[row]);
    }
    return taken;
  }

  void put(Rows rows, const Environment& other) override {
    if (rows.empty()) return;
    check_newcomer(rows[0], other.variant(), false);
    // The variant decides the kind of slot.
    const std::vector<Slot>& given = static_cast<const Slots&>(other).rows_;
    for (std::size_t index = 0; auto_reset_ && index < rows.size(); ++index) {
      if (given[index].is_over()) check_newcomer(rows[index], variant(), true);
    }
    for (std::size_t index = 0; index < rows.size(); ++index) rows_[rows[index]] = given[index];
  }

  void observe(ObservationBuffers buffers) const override {
    const std::size_t observation_size = observation_size_;
    const int action_count = shared_.actions.count();
    for (const Slot& slot : rows_) {
      slot.observe(shared_, buffers.observations);
      slot.write_mask(shared_, buffers.masks);
      buffers.observations += observation_size;
      buffers.masks += action_count;
    }
  }

  void observe_ended(std::int8_t* observations) const override {
    for (const auto& [row, snapshot] : ended_)
      snapshot.observe(shared_, observations + (row * observation_size_));
  }

  void write_results(RewardBuffers buffers) const override {
    for (std::size_t row = 0; row < size(); ++row) {
      buffers.done[row] = rows_[row].is_over();
      if (rows_[row].is_over()) write_rewards(row, buffers.rewards);
    }
  }

  void write_turns(std::int8_t* turns) const override {
    for (const Slot& slot : rows_) *turns++ = static_cast<std::int8_t>(slot.mover() + 1);
  }

  void write_keys(std::uint64_t* keys, bool mirror) const override {
    for (const Slot& slot : rows_) *keys++ = slot.key(shared_, mirror);
  }

 private:
  void begin(std::size_t row, std::uint64_t number) {
    numbers_[row] = number;
    rows_[row].restart(shared_, Slot::kHasChance ? seed_of(row) : 0);
  }

  [[nodiscard]] FOURFALL_INLINE bool allows(const Slot& slot, std::int64_t action) const {
    return action >= 0 && action < shared_.actions.count() &&
           slot.allows(shared_, static_cast<int>(action));
  }

  // For a game that has just ended.
  FOURFALL_NOINLINE void finish(std::size_t row, float* rewards) {
    write_rewards(row, rewards);
    ended_.emplace_back(row, rows_[row].snapshot());
    if (auto_reset_) begin(row, numbers_[row] + 1);
  }

  void write_rewards(std::size_t row, float* rewards) const {
    const int players = variant().players;
    if (const auto winner = rows_[row].winner(shared_)) {
      for (int player = 0; player < players; ++player)
        rewards[(row * players) + player] = player == winner ? 1.0F : -1.0F;
    }
  }

  typename Slot::Shared shared_;
  std::size_t observation_size_;
  std::vector<Slot> rows_;
  std::vector<std::pair<std::size_t, typename Slot::Snapshot>>
      ended_;  // in the last step, with their rows
};

}  // namespace fourfall::training
