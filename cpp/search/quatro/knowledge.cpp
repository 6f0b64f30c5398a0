#include "search/quatro/knowledge.hpp"

namespace fourfall::sampling {
namespace {

using quatro::Move;
using quatro::State;
using quatro::Tiles;

// The tiles together with their copies. Those cannot be told apart, so a possibility covers all.
Tiles with_all_copies(const quatro::TileSet& set, Tiles tiles) {
  Tiles copies = 0;
  set.for_each_kind(tiles, [&](int kind) { copies |= set.kind(kind).copies; });
  return copies;
}

}  // namespace

Knowledge::Knowledge(const quatro::Game& view, Assume assume)
    : assume_(assume), unseen_(view.state().bag) {
  const quatro::Rules& rules = view.rules();
  const auto states = view.states();
  for (int owner = 0; owner < rules.players; ++owner) {
    slots_.insert(slots_.end(), states.front().hidden[owner],
                  {owner, with_all_copies(rules.tiles, states.front().bag)});
  }
  for (std::size_t ply = 0; ply < view.history().size(); ++ply) {
    observe(rules, states[ply], view.move_at(view.history()[ply].action), states[ply + 1]);
  }
  for (Slot& slot : slots_) slot.could_be &= unseen_;
  assert(std::ssize(slots_) == view.state().hidden_count());
  // Dealing the narrowest first rarely leaves it without a tile.
  std::ranges::stable_sort(slots_, {}, [](const Slot& slot) { return count_bits(slot.could_be); });
}

// Updates the slots for one move of the history. A hidden tile can only be one that was unseen when
// it was drawn, so not one that has gone back to the bag since. A player who passes or discards
// holds nothing that fits, and one who takes every win held no winning tile if the game went on.
void Knowledge::observe(const quatro::Rules& rules, const State& before, Move move,
                        const State& after) {
  const int owner = rules.hand_concerned(before);
  const Tiles still_unseen = with_all_copies(rules.tiles, after.bag);
  const bool nothing_fits = before.step == quatro::Step::kChoice && move.type != Move::Type::kPlace;
  Tiles ruled_out = nothing_fits ? quatro::fitting_anywhere(rules.tiles, before.grid) : 0;
  if (assume_ == Assume::kWinsAreTaken && before.step == quatro::Step::kChoice &&
      after.hidden[owner] > 0)
    ruled_out |= winners_on(rules.tiles, before.grid);
  if (after.hidden[owner] < before.hidden[owner]) {
    // Within a hand, an older slot allows no more than a newer one. So giving up the oldest that
    // could be the tile keeps every possibility for those that stay.
    const Tiles gone =
        move.kind == quatro::kHidden ? ~Tiles{0} : rules.tiles.kind(move.kind).copies;
    auto slot = std::ranges::find_if(slots_, [&](const Slot& each) {
      return each.owner == owner && (each.could_be & gone) != 0;
    });
    slots_.erase(slot != slots_.end() ? slot : std::ranges::find(slots_, owner, &Slot::owner));
  }
  for (Slot& slot : slots_)
    slot.could_be &= slot.owner == owner ? still_unseen & ~ruled_out : still_unseen;
  if (after.hidden[owner] > before.hidden[owner]) slots_.push_back({owner, still_unseen});
}

std::vector<Tiles> Knowledge::possibilities(int owner) const {
  std::vector<Tiles> found;
  for (const Slot& slot : slots_) {
    if (slot.owner == owner) found.push_back(slot.could_be);
  }
  return found;
}

void Knowledge::deal(State& state, Random& random) const {
  constexpr int kAttempts = 20;
  for (int attempt = 1; !try_deal(state, random, attempt < kAttempts); ++attempt) {
  }
}

// One attempt at a deal. If `strictly`, it fails when a slot is left without a possible tile.
// Otherwise that slot gets any tile, since players at a real table can break the rules.
bool Knowledge::try_deal(State& state, Random& random, bool strictly) const {
  auto hands = state.hands;
  Tiles left = unseen_;
  for (const Slot& slot : slots_) {
    const Tiles choices = left & slot.could_be;
    if (choices == 0 && strictly) return false;
    const auto tile = single_bit<Tiles>(random.pick(choices != 0 ? choices : left));
    hands[slot.owner] |= tile;
    left ^= tile;
  }
  state.hands = hands;
  state.hidden = {};
  state.bag &= ~(unseen_ ^ left);
  return true;
}

}  // namespace fourfall::sampling
