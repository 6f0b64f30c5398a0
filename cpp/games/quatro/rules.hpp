// The rules of Quatro. They also carry a view forward, given the moves as its player sees them, so
// that a view is built from nothing that its player may not know.
#pragma once

#include <optional>

#include "games/quatro/state.hpp"
#include "games/random.hpp"
#include "games/variant.hpp"

namespace fourfall::quatro {

class Rules {
 public:
  using Type = Move::Type;

  explicit Rules(const Variant& variant)
      : tiles(variant.tiles), actions(tiles.kind_count()), players(variant.players) {}

  // The state before the deal.
  [[nodiscard]] State start() const { return {.bag = tiles.all()}; }
  [[nodiscard]] int next_player(const State& state) const {
    return state.player + 1 == players ? 0 : state.player + 1;
  }
  [[nodiscard]] int previous_player(const State& state) const {
    return (state.player + players - 1) % players;
  }

  [[nodiscard]] std::optional<int> winner(const State& state) const {
    if (state.ending != Ending::kLine) return std::nullopt;
    return previous_player(state);
  }

  // The tiles that the player may place now, if they fit.
  [[nodiscard]] Tiles playable(const State& state) const {
    return state.step == Step::kDrawn ? tiles.kind(state.drawn).copies : state.hands[state.player];
  }

  // Whose hand the next move adds to or takes from.
  [[nodiscard]] int hand_concerned(const State& state) const {
    if (state.step == Step::kMinus) return next_player(state);
    if (state.step != Step::kDeal) return state.player;
    int owner = 0;
    while (owner < players && state.hand_size(owner) == kHandSize) ++owner;
    return owner;
  }

  // Whether the legal moves depend on tiles that are face down.
  [[nodiscard]] static bool moves_are_hidden(const State& state) {
    if (state.step == Step::kSwap) return false;
    if (state.step == Step::kDrawn) return state.drawn == kHidden;
    return state.chance_due() ? state.hidden_count() > 0 : state.hidden[state.player] > 0;
  }

  // The legal moves, in the order of their actions. None if they depend on hidden tiles.
  [[nodiscard]] MoveList moves(const State& state) const {
    MoveList moves;
    if (state.ending != Ending::kNone || moves_are_hidden(state)) return moves;
    const auto add_each = [&](Type type, Tiles among) {
      tiles.for_each_kind(among, [&](int kind) { moves.add(Move::of(type, kind)); });
    };
    if (state.chance_due()) {
      add_each(chance_type(state), chance_pool(state));
    } else if (state.step == Step::kSwap) {
      for (const Move swap : kSwaps) moves.add(swap);
    } else {
      add_placements(state, moves);
      const bool must_place = state.step == Step::kChoice && moves.size() > 0;
      if (state.step == Step::kChoice && !must_place)
        add_each(Type::kDiscard, state.hands[state.player]);
      if (!must_place) moves.add(Move::of(Type::kPass));
    }
    return moves;
  }

  // A random draw or loss, uniform over the physical tiles.
  [[nodiscard]] Move chance_event(const State& state, Random& random) const {
    assert(state.chance_due() && state.hidden_count() == 0);
    return Move::of(chance_type(state), tiles.kind_of(random.pick(chance_pool(state))));
  }

  [[nodiscard]] State after(State state, Move move) const {
    play(state, move);
    return state;
  }

  // Plays a move, which must be legal or, where tiles are hidden, possible.
  void play(State& state, Move move) const {
    assert(state.ending == Ending::kNone && move.is_chance() == state.chance_due());
    apply(state, move);
    assert(is_valid(state));
  }

  // Whether the state is well formed: above all, that every tile is in exactly one place.
  [[nodiscard]] bool is_valid(const State& state) const {
    Tiles found = state.bag;
    int count = count_bits(state.bag);
    for (int owner = 0; owner < kMaxPlayers; ++owner) {
      if (state.hand_size(owner) > (owner < players ? kHandSize : 0)) return false;
      found |= state.hands[owner];
      count += count_bits(state.hands[owner]);
    }
    for (int tray = 0; tray < kTrays; ++tray) {
      if (state.grid.heights[tray] > kTrayRows) return false;
      for (int row = 0; row < state.grid.heights[tray]; ++row, ++count)
        found |= single_bit<Tiles>(state.grid.tiles[tray][row]);
    }
    return found == tiles.all() && count == count_bits(found) && state.bag_size() >= 0 &&
           state.player < players && state.idle <= kIdleTurnsToDraw;
  }

  // How the game stands at the end of a placement and its action, or of a pass.
  [[nodiscard]] Ending judge(const State& state) const {
    if (has_line(state.grid)) return Ending::kLine;
    const Tiles outside = state.outside_grid();
    for (int tray = 0; tray < kTrays; ++tray) {
      if ((outside & fitting_tiles(tiles, state.grid, tray)) == 0) continue;
      return state.idle >= kIdleTurnsToDraw ? Ending::kStalled : Ending::kNone;
    }
    return Ending::kBlocked;
  }

  TileSet tiles;
  Actions actions;
  int players;

 private:
  FOURFALL_INLINE void apply(State& state, Move move) const {
    switch (move.type) {
      case Type::kPlace:
        return place(state, move);
      case Type::kSwap:
        state.grid.swap_trays(move.tray, move.other_tray);
        return end_action(state, Step::kRefill);
      case Type::kPass:
        add_idle_turn(state);
        return end_action(state, Step::kRefill);
      case Type::kDiscard:
        state.bag |= take_from_hand(state, state.player, move.kind);
        state.step = Step::kRedraw;
        return;
      case Type::kLose:
        state.bag |= take_from_hand(state, next_player(state), move.kind);
        return skip_empty_steps(state);
      case Type::kDraw:
        return draw(state, move.kind);
    }
  }

  static Type chance_type(const State& state) {
    return state.step == Step::kMinus ? Type::kLose : Type::kDraw;
  }
  [[nodiscard]] Tiles chance_pool(const State& state) const {
    return state.step == Step::kMinus ? state.hands[next_player(state)] : state.bag;
  }
  static void add_idle_turn(State& state) {
    state.idle = static_cast<std::uint8_t>(std::min(state.idle + 1, kIdleTurnsToDraw));
  }

  void add_placements(const State& state, MoveList& moves) const {
    std::array<Tiles, kTrays> fitting{};
    for (int tray = 0; tray < kTrays; ++tray)
      fitting[tray] = fitting_tiles(tiles, state.grid, tray);
    tiles.for_each_kind(playable(state), [&](int kind) {
      for (int tray = 0; tray < kTrays; ++tray) {
        moves.add_if((fitting[tray] & tiles.kind(kind).copies) != 0,
                     Move::of(Type::kPlace, kind, tray));
      }
    });
  }

  // Takes one copy of a kind out of `from`, and returns it.
  Tiles take_kind(Tiles& from, int kind) const {
    const Tiles tile = lowest_bit(from & tiles.kind(kind).copies);
    assert(tile != 0);
    from ^= tile;
    return tile;
  }

  // Takes a tile out of a hand and returns it. If it stays face down, it is among the bag's tiles
  // already, and none is returned.
  Tiles take_from_hand(State& state, int owner, int kind) const {
    if (kind != kHidden && (state.hands[owner] & tiles.kind(kind).copies) != 0)
      return take_kind(state.hands[owner], kind);
    assert(state.hidden[owner] > 0);
    --state.hidden[owner];
    return kind == kHidden ? 0 : take_kind(state.bag, kind);
  }

  void draw(State& state, std::uint8_t kind) const {
    const int owner = hand_concerned(state);
    if (kind == kHidden) {
      ++state.hidden[owner];
    } else {
      state.hands[owner] |= take_kind(state.bag, kind);
    }
    if (state.step == Step::kRedraw) {
      state.step = Step::kDrawn;
      state.drawn = kind;
    } else if (state.step == Step::kRefill) {
      skip_empty_steps(state);
    } else if (hand_concerned(state) == players) {
      state.step = Step::kChoice;
    }
  }

  void place(State& state, Move move) const {
    const Effect effect = tiles.kind(move.kind).tile.effect;
    const int tile = lowest_index(take_from_hand(state, state.player, move.kind));
    if (const Tiles ejected = state.grid.place(tiles, move.tray, tile); ejected != 0) {
      state.bag |= ejected;
      add_idle_turn(state);
    } else {
      state.idle = 0;
    }
    if (effect == Effect::kSwap) {
      state.step = Step::kSwap;
    } else {
      end_action(state, effect == Effect::kMinus ? Step::kMinus : Step::kRefill);
    }
  }

  // Ends the game if it is over, and else goes on to the step `next`.
  void end_action(State& state, Step next) const {
    state.ending = judge(state);
    if (state.ending != Ending::kNone) return pass_turn(state);
    state.step = next;
    skip_empty_steps(state);
  }

  // Moves on past a minus 2 and a refill that have nothing more to do.
  void skip_empty_steps(State& state) const {
    if (state.step == Step::kMinus && state.hand_size(next_player(state)) > 1) return;
    state.step = Step::kRefill;
    if (state.hand_size(state.player) == kHandSize || state.bag_size() == 0) pass_turn(state);
  }

  void pass_turn(State& state) const {
    state.player = static_cast<std::uint8_t>(next_player(state));
    state.step = Step::kChoice;
  }
};

}  // namespace fourfall::quatro
