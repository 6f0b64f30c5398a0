#include "training/environment.hpp"

#include "games/errors.hpp"
#include "training/classic_slot.hpp"
#include "training/disc_slot.hpp"
#include "training/quatro_slot.hpp"
#include "training/slots.hpp"

namespace fourfall::training {

std::unique_ptr<Environment> Environment::make(const Variant& variant, std::size_t count,
                                               Bits64 seed, bool auto_reset) {
  if (variant.quatro) return std::make_unique<Slots<QuatroSlot>>(variant, count, seed, auto_reset);
  if (ClassicSlot::suits(variant))
    return std::make_unique<Slots<ClassicSlot>>(variant, count, seed, auto_reset);
  // Writing observations outweighs the rules, so the other geometries would gain little.
  if (variant.shape == Shape{})
    return std::make_unique<Slots<DiscSlot<StandardGeometry>>>(variant, count, seed, auto_reset);
  return std::make_unique<Slots<DiscSlot<AnyGeometry>>>(variant, count, seed, auto_reset);
}

std::vector<Episode> Environment::episodes() const {
  std::vector<Episode> episodes(size());
  for (std::size_t row = 0; row < size(); ++row) {
    episodes[row].number = numbers_[row];
    const auto replayed = game(row);
    for (const Game::Step& step : replayed->history()) {
      if (step.turn != kChanceTurn) episodes[row].actions.push_back(step.action);
    }
  }
  return episodes;
}

void Environment::check_newcomer(std::size_t row, const Variant& variant, bool is_over) const {
  const auto place = [row] { return "row " + std::to_string(row); };
  if (variant != *variant_)
    fail_variant(place() + " is for " + variant_->name() + ", not " + variant.name());
  if (is_over && auto_reset_)
    fail_move(place() + " cannot take a finished game, since the environment has auto_reset");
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
    observe_discs(discs.rules(), discs.state(),
                  discs.states().can_repeat() ? std::optional(discs.states().occurrences() - 1)
                                              : std::nullopt,
                  player - 1, RowWriter(row.data()));
  }
  return row;
}

}  // namespace fourfall::training
