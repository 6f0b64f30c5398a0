// One Quatro game of a batch, and what a player observes of it.
#pragma once

#include <algorithm>
#include <optional>

#include "games/observation.hpp"
#include "games/quatro/rules.hpp"

namespace fourfall::training {

inline constexpr int kEffects = 3;
inline constexpr int kTileTraits = quatro::kColours + quatro::kNumbers + kEffects;

inline ObservationLayout quatro_layout(const quatro::Rules& rules) {
  using namespace quatro;
  const int kinds = rules.tiles.kind_count();
  const int tiles = count_bits(rules.tiles.all());
  return {{"tiles", {kTileTraits, kTrayRows, kTrays}, 1},
          {"seat", {1}, rules.players - 1},
          {"waiting", {1}, rules.players - 1},
          {"hand", {kinds}, kHandSize},
          {"unseen", {kinds}, tiles},
          {"hand_sizes", {rules.players}, kHandSize},
          {"bag_size", {1}, tiles},
          {"pending", {2}, 1},
          {"drawn", {kinds}, 1},
          {"idle", {1}, kIdleTurnsToDraw}};
}

inline void write_grid(const quatro::TileSet& set, const quatro::Grid& grid, RowWriter& out) {
  using namespace quatro;
  constexpr int kCells = kTrayRows * kTrays;
  std::int8_t* const planes = out.take(kTileTraits * kCells);
  for (int tray = 0; tray < kTrays; ++tray) {
    for (int row = 0; row < grid.heights[tray]; ++row) {
      const Tile tile = set.kind(set.kind_of(grid.tiles[tray][row])).tile;
      const auto mark = [&](int plane) {
        planes[(plane * kCells) + ((kTrayRows - 1 - row) * kTrays) + tray] = 1;
      };
      mark(tile.colour);
      mark(kColours + tile.number);
      if (tile.effect != Effect::kNone)
        mark(kColours + kNumbers + static_cast<int>(tile.effect) - 1);
    }
  }
}

// As `quatro_layout` describes. It reads only what the viewer sees. Players count from 0.
inline void observe_tiles(const quatro::Rules& rules, const quatro::State& whole, int viewer,
                          RowWriter out) {
  const quatro::State state = whole.seen_by(viewer);
  const int kinds = rules.tiles.kind_count();
  write_grid(rules.tiles, state.grid, out);
  out.number(viewer);
  out.number((state.player + rules.players - viewer) % rules.players);
  for (const quatro::Tiles among : {state.hands[viewer], state.bag}) {
    for (int kind = 0; kind < kinds; ++kind)
      out.number(count_bits(among & rules.tiles.kind(kind).copies));
  }
  for (int later = 0; later < rules.players; ++later)
    out.number(state.hand_size((viewer + later) % rules.players));
  out.number(state.bag_size());
  out.number(state.step == quatro::Step::kSwap ? 1 : 0);
  out.number(state.step == quatro::Step::kDrawn ? 1 : 0);
  out.one_of(kinds, state.step == quatro::Step::kDrawn ? state.drawn : quatro::kHidden);
  out.number(state.idle);
}

class QuatroSlot {
 public:
  struct Shared {
    explicit Shared(const Variant& variant) : rules(variant), actions(rules.actions) {}

    quatro::Rules rules;
    quatro::Actions actions;
  };

  explicit QuatroSlot(const Shared& /*shared*/) {}

  void restart(const Shared& shared, Bits64 seed) {
    state_ = shared.rules.start();
    seed_ = seed;
    length_ = 0;
    play_chance_events(shared.rules);
  }

  [[nodiscard]] int mover() const { return state_.player; }

  [[nodiscard]] bool allows(const Shared& shared, int action) const {
    const quatro::MoveList legal = shared.rules.moves(state_);
    return std::ranges::find(legal, shared.actions.move_at(action)) != legal.end();
  }

  void play(const Shared& shared, int action) {
    shared.rules.play(state_, shared.actions.move_at(action));
    ++length_;
    play_chance_events(shared.rules);
  }

  [[nodiscard]] bool is_over(const Shared& /*shared*/) const {
    return state_.ending != quatro::Ending::kNone;
  }

  [[nodiscard]] std::optional<int> winner(const Shared& shared) const {
    return shared.rules.winner(state_);
  }

  void observe(const Shared& shared, std::int8_t* row, bool* mask) const {
    observe_tiles(shared.rules, state_, mover(), RowWriter(row));
    for (const quatro::Move move : shared.rules.moves(state_))
      mask[shared.actions.index_of(move)] = true;
  }

 private:
  // The same events as a Game with this seed has.
  void play_chance_events(const quatro::Rules& rules) {
    while (state_.chance_due()) {
      Random random(seed_, length_++);
      rules.play(state_, rules.chance_event(state_, random));
    }
  }

  quatro::State state_;
  Bits64 seed_ = 0;
  std::uint64_t length_ = 0;
};

}  // namespace fourfall::training
