#include "training/environment.hpp"

#include "games/errors.hpp"
#include "games/new_game.hpp"
#include "training/disc_slot.hpp"
#include "training/quatro_slot.hpp"

namespace fourfall::training {
namespace {

template <class Slot>
class Slots final : public Environment {
 public:
  Slots(const Variant& variant, std::size_t count, Bits64 seed)
      : Environment(variant, count, seed),
        shared_(variant),
        slots_(count, Slot(shared_)),
        row_size_(size_of(layout_of(variant))) {
    for (std::size_t row = 0; row < count; ++row) begin(row, 0);
  }

  void reset() override {
    for (std::size_t row = 0; row < slots_.size(); ++row) {
      if (!episodes_[row].actions.empty()) begin(row, episodes_[row].number + 1);
    }
  }

  void restore(const std::vector<Episode>& episodes) override {
    if (episodes.size() != slots_.size()) fail_move("there must be an episode for each row");
    for (std::size_t row = 0; row < slots_.size(); ++row) {
      begin(row, episodes[row].number);
      for (const int action : episodes[row].actions) {
        check(row, action);
        play(row, action);
        if (slots_[row].is_over(shared_)) begin(row, episodes_[row].number + 1);
      }
    }
  }

  void step(std::span<const std::int64_t> actions, RewardBuffers buffers) override {
    for (std::size_t row = 0; row < slots_.size(); ++row) check(row, actions[row]);
    const int players = variant().players;
    for (std::size_t row = 0; row < slots_.size(); ++row) {
      play(row, static_cast<int>(actions[row]));
      if (!slots_[row].is_over(shared_)) continue;
      buffers.done[row] = true;
      if (const auto winner = slots_[row].winner(shared_)) {
        for (int player = 0; player < players; ++player)
          buffers.rewards[(row * players) + player] = player == winner ? 1.0F : -1.0F;
      }
      begin(row, episodes_[row].number + 1);
    }
  }

  void observe(ObservationBuffers buffers) const override {
    for (const Slot& slot : slots_) {
      slot.observe(shared_, buffers.observations, buffers.masks);
      buffers.observations += row_size_;
      buffers.masks += shared_.actions.count();
    }
  }

  void write_turns(std::int8_t* turns) const override {
    for (const Slot& slot : slots_) *turns++ = static_cast<std::int8_t>(slot.mover() + 1);
  }

 private:
  void begin(std::size_t row, std::uint64_t number) {
    episodes_[row].number = number;
    episodes_[row].actions.clear();
    slots_[row].restart(shared_, seed_of(row));
  }

  FOURFALL_INLINE void check(std::size_t row, std::int64_t action) const {
    if (action < 0 || action >= shared_.actions.count() ||
        !slots_[row].allows(shared_, static_cast<int>(action)))
      refuse(row, action);
  }

  FOURFALL_INLINE void play(std::size_t row, int action) {
    episodes_[row].actions.push_back(static_cast<std::int16_t>(action));
    slots_[row].play(shared_, action);
  }

  typename Slot::Shared shared_;
  std::vector<Slot> slots_;
  std::size_t row_size_;
};

}  // namespace

std::unique_ptr<Environment> Environment::make(const Variant& variant, std::size_t count,
                                               Bits64 seed) {
  if (variant.quatro) return std::make_unique<Slots<QuatroSlot>>(variant, count, seed);
  // Writing observations outweighs the rules, so the other geometries would gain little.
  if (variant.shape == Shape{})
    return std::make_unique<Slots<DiscSlot<StandardGeometry>>>(variant, count, seed);
  return std::make_unique<Slots<DiscSlot<AnyGeometry>>>(variant, count, seed);
}

std::unique_ptr<Game> Environment::game(std::size_t row) const {
  auto replayed = new_game(variant_);
  if (variant_->quatro) replayed->set_seed(seed_of(row));
  replayed->play_chance_events();
  for (const int action : episodes_[row].actions) {
    replayed->play(action);
    replayed->play_chance_events();
  }
  return replayed;
}

void Environment::refuse(std::size_t row, std::int64_t action) const {
  const auto replayed = game(row);
  const bool in_range = action >= 0 && action < replayed->action_count();
  std::string message = "row " + std::to_string(row) + ": action " + std::to_string(action);
  if (in_range) message += " ('" + replayed->token(static_cast<int>(action)) + "')";
  message += " is illegal";
  try {
    replayed->play(in_range ? static_cast<int>(action) : -1);
  } catch (const InputError& error) {
    message += std::string(": ") + error.what();
  }
  fail_move(message);
}

ObservationLayout layout_of(const Variant& variant) {
  return variant.quatro ? quatro_layout(quatro::Rules(variant)) : disc_layout(variant);
}

std::vector<std::int8_t> observation_of(const Game& game, int player) {
  std::vector<std::int8_t> row(size_of(layout_of(game.variant())));
  if (game.variant().quatro) {
    const auto& tiles = static_cast<const quatro::Game&>(game);
    observe_tiles(tiles.rules(), tiles.state(), player - 1, RowWriter(row.data()));
  } else {
    const auto& discs = static_cast<const disc::Game&>(game);
    observe_discs(discs.rules(), discs.states().current(), discs.states(), player - 1,
                  RowWriter(row.data()));
  }
  return row;
}

}  // namespace fourfall::training
