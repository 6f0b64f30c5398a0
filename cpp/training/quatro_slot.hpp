// One Quatro game of a batch, and what a player observes of it.
#pragma once

#include <algorithm>
#include <optional>

#include "games/observation.hpp"
#include "games/quatro/game.hpp"
#include "games/quatro/position_text.hpp"
#include "training/trail.hpp"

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
    std::int8_t* const copies = out.take(kinds);
    for (quatro::Tiles left = among; left != 0; left = without_lowest(left))
      ++copies[rules.tiles.kind_of(lowest_index(left))];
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
  static constexpr bool kHasChance = true;

  // What all the games of a batch have in common.
  struct Shared {
    explicit Shared(const Variant& variant) : rules(variant), actions(rules.actions) {}

    quatro::Rules rules;
    quatro::Actions actions;
  };

  void restart(const Shared& shared, Bits64 seed) {
    state_ = shared.rules.start();
    seed_ = seed;
    length_ = 0;
    is_new_ = true;
    start_.reset();
    actions_.clear();
    play_chance_events(shared);
  }

  // For a slot that has not been used. `seed` is for a game that has none of its own.
  void load(const Shared& shared, const Game& game, Bits64 seed) {
    const auto& tiles = static_cast<const quatro::Game&>(game);
    if (std::ranges::any_of(tiles.states(), &quatro::State::hidden_count))
      fail_variant("a game with hidden tiles cannot be played on in an environment");
    state_ = tiles.state();
    seed_ = game.seed().value_or(seed);
    if (!game.start_position().empty())
      start_ = std::make_shared<const std::string>(game.start_position());
    is_new_ = !start_;
    for (const Game::Step& step : game.history()) {
      record(step.action);
      is_new_ = is_new_ && step.turn == kChanceTurn;
    }
    play_chance_events(shared);
  }

  [[nodiscard]] std::optional<std::string> start_position(const Shared& /*shared*/,
                                                          const Variant& /*variant*/) const {
    return start_ ? std::optional(*start_) : std::nullopt;
  }
  [[nodiscard]] bool is_new() const { return is_new_; }
  // Chance events included.
  [[nodiscard]] std::vector<std::int16_t> actions() const { return actions_.items(); }
  [[nodiscard]] std::optional<Bits64> seed() const { return seed_; }
  [[nodiscard]] int mover() const { return state_.player; }

  [[nodiscard]] bool allows(const Shared& shared, int action) const {
    const quatro::MoveList legal = shared.rules.moves(state_);
    return std::ranges::find(legal, shared.actions.move_at(action)) != legal.end();
  }

  [[nodiscard]] int move_count(const Shared& shared) const {
    return shared.rules.moves(state_).size();
  }

  template <class Visitor>
  void for_each_action(const Shared& shared, Visitor visit) const {
    std::vector<int> actions;
    for (const quatro::Move move : shared.rules.moves(state_))
      actions.push_back(shared.actions.index_of(move));
    std::ranges::sort(actions);
    for (const int action : actions) visit(action);
  }

  FOURFALL_NOINLINE void play(const Shared& shared, int action) {
    shared.rules.play(state_, shared.actions.move_at(action));
    record(action);
    is_new_ = false;
    play_chance_events(shared);
  }

  [[nodiscard]] bool is_over() const { return state_.ending != quatro::Ending::kNone; }

  [[nodiscard]] std::optional<int> winner(const Shared& shared) const {
    return shared.rules.winner(state_);
  }

  // What is left of a finished game once its row has restarted.
  struct Snapshot {
    quatro::State state;

    void observe(const Shared& shared, std::int8_t* row) const {
      observe_tiles(shared.rules, state, state.player, RowWriter(row));
    }
  };
  [[nodiscard]] Snapshot snapshot() const { return {state_}; }

  void observe(const Shared& shared, std::int8_t* row) const {
    observe_tiles(shared.rules, state_, mover(), RowWriter(row));
  }

  void write_mask(const Shared& shared, bool* mask) const {
    for (const quatro::Move move : shared.rules.moves(state_))
      mask[shared.actions.index_of(move)] = true;
  }

  [[nodiscard]] Bits64 key(const Shared& shared, bool mirror) const {
    if (!mirror) return key_of(shared, state_);
    quatro::State image = state_;
    for (int tray = 0; tray < quatro::kTrays / 2; ++tray)
      image.grid.swap_trays(tray, quatro::kTrays - 1 - tray);
    return std::min(key_of(shared, state_), key_of(shared, image));
  }

 private:
  // Of the position text, in which identical tiles are alike, as they are not in the state.
  static Bits64 key_of(const Shared& shared, const quatro::State& state) {
    Bits64 key = 0;
    for (const char letter : quatro::write_position(shared.rules, state))
      key = Random(key, static_cast<unsigned char>(letter)).next();
    return key;
  }

  void record(int action) {
    actions_.push(static_cast<std::int16_t>(action));
    ++length_;
  }

  // The same events as a Game with this seed has.
  FOURFALL_NOINLINE void play_chance_events(const Shared& shared) {
    while (state_.chance_due()) {
      Random random(seed_, length_);
      const quatro::Move event = shared.rules.chance_event(state_, random);
      shared.rules.play(state_, event);
      record(shared.actions.index_of(event));
    }
  }

  quatro::State state_;
  Bits64 seed_ = 0;
  std::uint64_t length_ = 0;
  bool is_new_ = true;
  std::shared_ptr<const std::string> start_;  // the position text; null for the usual start
  Trail<std::int16_t, 31> actions_;
};

}  // namespace fourfall::training
