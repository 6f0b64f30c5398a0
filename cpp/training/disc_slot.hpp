// One disc game of a batch, and what a player observes of it.
#pragma once

#include <bit>
#include <cstring>

#include "games/disc/actions.hpp"
#include "games/disc/history.hpp"
#include "games/disc/rules.hpp"
#include "games/observation.hpp"

namespace fourfall::training {

inline ObservationLayout disc_layout(const Variant& variant) {
  const Shape& shape = variant.shape;
  ObservationLayout layout{{"discs", {2, shape.rows, shape.columns + (shape.strips ? 2 : 0)}, 1},
                           {"seat", {1}, 1},
                           {"waiting", {1}, 1}};
  const disc::AnyRules rules(variant);
  rules.each_part([&](const auto& part) { part.add_to_layout(rules, layout); });
  if (!variant.traits.play_always_ends) layout.push_back({"repeats", {1}, 2});
  return layout;
}

template <class G>
FOURFALL_INLINE void write_plane(const G& geometry, typename G::Bits discs, RowWriter& out) {
  const int strip = geometry.origin == 0 ? 0 : 1;
  for (int row = geometry.rows - 1; row >= 0; --row) {
    if constexpr (G::kByteColumns && std::endian::native == std::endian::little) {
      const Bits64 cells = (discs >> row) & G::bottom;  // already a byte for each column
      std::memcpy(out.take(G::columns), &cells, G::columns);
    } else {
      for (int column = -strip; column < geometry.columns + strip; ++column)
        out.number(has_bit(discs, bit_index(geometry, column, row)) ? 1 : 0);
    }
  }
}

// As `disc_layout` describes. Players count from 0. `history` is read only if states can repeat.
template <class G>
FOURFALL_INLINE void observe_discs(const disc::Rules<G, disc::Registry>& rules,
                                   const disc::State<typename G::Bits>& state,
                                   const disc::History<typename G::Bits>& history, int viewer,
                                   RowWriter out) {
  write_plane(rules.geometry, state.discs_of(viewer), out);
  write_plane(rules.geometry, state.discs_of(1 - viewer), out);
  out.number(viewer);
  out.number(viewer ^ state.mover);
  rules.each_part([&](const auto& part)
                      FOURFALL_INLINE_LAMBDA { part.observe(rules, state, viewer, out); });
  if (history.can_repeat()) out.number(history.occurrences() - 1);
}

template <class G>
class DiscSlot {
 public:
  struct Shared {
    explicit Shared(const Variant& variant)
        : rules(variant),
          actions(variant),
          start(disc::convert_layout(AnyGeometry(variant.shape), rules.geometry,
                                     disc::start_state(variant))),
          can_repeat(!variant.traits.play_always_ends) {}

    disc::Rules<G, disc::Registry> rules;
    disc::Actions actions;
    disc::State<typename G::Bits> start;
    bool can_repeat;
  };

  explicit DiscSlot(const Shared& shared)
      : state_(shared.start), history_(shared.start, shared.can_repeat) {}

  void restart(const Shared& shared, Bits64 /*seed*/) {
    state_ = shared.start;
    history_.restart();
  }

  [[nodiscard]] int mover() const { return state_.mover; }

  [[nodiscard]] FOURFALL_INLINE bool allows(const Shared& shared, int action) const {
    return shared.rules.moves(state_).contains(move_for(shared, action));
  }

  FOURFALL_INLINE void play(const Shared& shared, int action) {
    state_ = shared.rules.after(state_, move_for(shared, action));
    if (!shared.can_repeat) return;
    history_.push(state_);
    state_.status = history_.current().status;
  }

  [[nodiscard]] FOURFALL_INLINE bool is_over(const Shared& shared) const {
    return shared.rules.moves(state_).empty();
  }

  [[nodiscard]] std::optional<int> winner(const Shared& /*shared*/) const {
    return state_.winner();
  }

  FOURFALL_INLINE void observe(const Shared& shared, std::int8_t* row, bool* mask) const {
    observe_discs(shared.rules, state_, history_, mover(), RowWriter(row));
    shared.rules.moves(state_).for_each(
        [&](disc::Move move) { mask[shared.actions.index_of(shared.rules, move)] = true; });
  }

 private:
  [[nodiscard]] FOURFALL_INLINE disc::Move move_for(const Shared& shared, int action) const {
    return disc::move_for(shared.rules.geometry, state_, shared.actions.choice_at(action));
  }

  disc::State<typename G::Bits> state_;
  // Kept up only if states can repeat, to spare the cache.
  disc::History<typename G::Bits> history_;
};

}  // namespace fourfall::training
