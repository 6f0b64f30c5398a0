// One disc game of a batch.
#pragma once

#include <algorithm>

#include "games/disc/actions.hpp"
#include "games/disc/game.hpp"
#include "games/disc/position_text.hpp"
#include "training/disc_observation.hpp"
#include "training/trail.hpp"

namespace fourfall::training {

// The hash that tables use is quicker, but in it a disc and the turn can cancel out.
template <class Bits>
Bits64 strong_hash(const disc::State<Bits>& state) {
  const auto mixed = [](Bits64 hash, Bits64 word) { return Random(hash, word).next(); };
  if constexpr (std::is_same_v<Bits, Bits64>) {
    return mixed(mixed(state.packed(), state.own), state.enemy);
  } else {
    const Bits64 own = mixed(mixed(state.packed(), state.own.low), state.own.high);
    return mixed(mixed(own, state.enemy.low), state.enemy.high);
  }
}

template <class G>
class DiscSlot {
 public:
  using State = disc::State<typename G::Bits>;
  static constexpr bool kHasChance = false;

  // What all the games of a batch have in common.
  struct Shared {
    explicit Shared(const Variant& variant)
        : rules(variant),
          wide_rules(variant),
          actions(variant),
          start(narrowed(disc::start_state(variant))),
          first_moves(rules.moves(start)),
          one_way_fields(variant.one_way_fields),
          can_repeat(!variant.traits.play_always_ends) {}

    [[nodiscard]] State narrowed(const disc::AnyState& state) const {
      return disc::convert_layout(wide_rules.geometry, rules.geometry, state);
    }

    [[nodiscard]] disc::AnyState widened(const State& state) const {
      const auto widen = [this](Bits128 discs) {
        if (rules.geometry.stride == wide_rules.geometry.stride) return discs;
        Bits128 wide{};
        for (int column = 0; column < rules.geometry.columns; ++column) {
          const Bits128 stack = discs & column_cells(rules.geometry, column);
          wide |= stack >> bit_index(rules.geometry, column, 0)
                               << bit_index(wide_rules.geometry, column, 0);
        }
        return wide;
      };
      return {{state}, widen(state.own), widen(state.enemy)};
    }

    [[nodiscard]] State start_of(const Game& game) const {
      const std::string& text = game.start_position();
      return text.empty() ? start : narrowed(disc::read_position(game.variant(), text));
    }

    [[nodiscard]] Bits64 key_of(const State& state, bool mirror) const {
      if (!mirror || !rules.traits.mirror_symmetric) return strong_hash(state);
      const State image = narrowed(disc::mirror_image(wide_rules, widened(state)));
      return std::min(strong_hash(state), strong_hash(image));
    }

    disc::Rules<G, disc::Registry> rules;
    disc::AnyRules wide_rules;
    disc::Actions actions;
    State start;
    disc::MoveSet<typename G::Bits> first_moves;
    std::uint32_t one_way_fields;
    bool can_repeat;
  };

  void restart(const Shared& shared, Bits64 /*seed*/) {
    state_ = shared.start;
    repeats_ = 0;
    moves_ = shared.first_moves;
    start_.reset();
    actions_.clear();
    earlier_.clear();
  }

  // For a slot that has not been used.
  void load(const Shared& shared, const Game& game, Bits64 /*seed*/) {
    state_ = shared.start_of(game);
    moves_ = shared.rules.moves(state_);
    if (!game.start_position().empty())
      start_ = std::make_shared<const std::string>(game.start_position());
    for (const Game::Step& step : game.history()) play(shared, step.action);
  }

  [[nodiscard]] std::optional<std::string> start_position(const Shared& /*shared*/,
                                                          const Variant& /*variant*/) const {
    return start_ ? std::optional(*start_) : std::nullopt;
  }
  [[nodiscard]] bool is_new() const { return !start_ && actions_.empty(); }
  [[nodiscard]] bool is_over() const { return moves_.empty(); }
  [[nodiscard]] std::vector<std::uint8_t> actions() const { return actions_.items(); }
  [[nodiscard]] std::optional<Bits64> seed() const { return std::nullopt; }
  [[nodiscard]] int mover() const { return state_.mover; }

  [[nodiscard]] FOURFALL_INLINE bool allows(const Shared& shared, int action) const {
    return moves_.contains(move_for(shared, action));
  }

  [[nodiscard]] int move_count(const Shared& /*shared*/) const { return moves_.size(); }

  template <class Visitor>
  FOURFALL_INLINE void for_each_action(const Shared& shared, Visitor visit) const {
    moves_.for_each([&](disc::Move move) { visit(shared.actions.index_of(shared.rules, move)); });
  }

  // It holds all the rules, so one copy of it is enough.
  FOURFALL_NOINLINE void play(const Shared& shared, int action) {
    const State next = shared.rules.after(state_, move_for(shared, action));
    if (shared.can_repeat) {
      advance_counting_repeats(shared, next);
    } else {
      state_ = next;
    }
    moves_ = shared.rules.moves(state_);
    actions_.push(static_cast<std::uint8_t>(action));
  }

  [[nodiscard]] std::optional<int> winner(const Shared& /*shared*/) const {
    return state_.winner();
  }

  // What is left of a finished game once its row has restarted.
  struct Snapshot {
    State state;
    int repeats;

    FOURFALL_INLINE void observe(const Shared& shared, std::int8_t* row) const {
      const auto count = shared.can_repeat ? std::optional(repeats) : std::nullopt;
      observe_discs(shared.rules, state, count, state.mover, RowWriter(row));
    }
  };
  [[nodiscard]] Snapshot snapshot() const { return {state_, repeats_}; }

  FOURFALL_INLINE void observe(const Shared& shared, std::int8_t* row) const {
    snapshot().observe(shared, row);
  }

  FOURFALL_INLINE void write_mask(const Shared& shared, bool* mask) const {
    for_each_action(shared, [mask](int action) { mask[action] = true; });
  }

  [[nodiscard]] Bits64 key(const Shared& shared, bool mirror) const {
    return shared.key_of(state_, mirror);
  }

 private:
  static constexpr int kRepeatsToDraw = 2;

  // A state that has stood before, and how often it had stood before that.
  struct Visit {
    State state;
    std::uint8_t repeats;
  };

  [[nodiscard]] FOURFALL_INLINE disc::Move move_for(const Shared& shared, int action) const {
    return disc::move_for(shared.rules.geometry, state_, shared.actions.choice_at(action));
  }

  void advance_counting_repeats(const Shared& shared, const State& next) {
    if (next.same_stage(state_, shared.one_way_fields)) {
      earlier_.push({state_, repeats_});
    } else {
      earlier_.clear();  // none of them can come again
    }
    state_ = next;
    // A claimed draw leaves a state that counts like the same state with the game open.
    State open = next;
    if (open.status == disc::Status::kDrawn) open.status = disc::Status::kOpen;
    const Visit* last = earlier_.find_last(
        [&](const Visit& visit) { return visit.state.own == open.own && visit.state == open; });
    repeats_ = last == nullptr ? 0 : last->repeats + 1;
    if (repeats_ == kRepeatsToDraw) state_.status = disc::Status::kDrawn;
  }

  State state_;
  disc::MoveSet<typename G::Bits> moves_;  // the legal ones
  std::uint8_t repeats_ = 0;
  std::shared_ptr<const std::string> start_;  // the position text; null for the usual start
  Trail<std::uint8_t, 31> actions_;
  Trail<Visit, 4> earlier_;  // empty unless states can repeat
};

}  // namespace fourfall::training
