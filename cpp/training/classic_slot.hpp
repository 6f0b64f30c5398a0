// One game of classic 7x6 in a batch. It does what a DiscSlot would, in 40 bytes of plain data.
#pragma once

#include <bit>
#include <cstring>

#include "training/disc_slot.hpp"

namespace fourfall::training {

class ClassicSlot {
  using G = StandardGeometry;
  using State = disc::State<Bits64>;

 public:
  static constexpr bool kHasChance = false;
  using Shared = DiscSlot<G>::Shared;

  // Masks are written a word at a time, which depends on the order of its bytes.
  static bool suits(const Variant& variant) {
    return std::endian::native == std::endian::little && variant.name() == "classic";
  }

  void restart(const Shared& /*shared*/, Bits64 /*seed*/) { *this = {}; }

  void load(const Shared& shared, const Game& game, Bits64 /*seed*/) {
    const State start = shared.start_of(game);
    own_ = start.own;
    enemy_ = start.enemy;
    mover_ = start.mover;
    is_lost_ = start.status == disc::Status::kLost;
    for (const Game::Step& step : game.history()) play(shared, step.action);
  }

  // Taking the moves back gives it, so it need not be stored.
  [[nodiscard]] std::optional<std::string> start_position(const Shared& shared,
                                                          const Variant& variant) const {
    if (length_ == count_bits(own_ | enemy_)) return std::nullopt;
    State start = state();
    for (int ply = length_ - 1; ply >= 0; --ply) {
      start.pass_turn();
      const Bits64 column = start.occupied() & column_cells(kGeometry, action_at(ply));
      start.own ^= std::bit_floor(column);
    }
    return disc::write_position(variant, shared.widened(start));
  }

  [[nodiscard]] std::vector<int> actions() const {
    std::vector<int> actions(length_);
    for (int ply = 0; ply < length_; ++ply) actions[ply] = action_at(ply);
    return actions;
  }

  [[nodiscard]] std::optional<Bits64> seed() const { return std::nullopt; }
  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] bool is_new() const { return (own_ | enemy_) == 0; }
  [[nodiscard]] bool is_over() const { return is_lost_ || (own_ | enemy_) == G::cells; }
  [[nodiscard]] std::optional<int> winner(const Shared& /*shared*/) const {
    return is_lost_ ? std::optional(1 - mover_) : std::nullopt;
  }

  [[nodiscard]] bool allows(const Shared& /*shared*/, int action) const {
    return has_bit(open_columns(), action * G::stride);
  }
  [[nodiscard]] int move_count(const Shared& /*shared*/) const {
    return count_bits(open_columns());
  }

  template <class Visitor>
  FOURFALL_INLINE void for_each_action(const Shared& /*shared*/, Visitor visit) const {
    for (Bits64 open = open_columns(); open != 0; open = without_lowest(open))
      visit(lowest_index(open) / G::stride);
  }

  FOURFALL_INLINE void play(const Shared& /*shared*/, int action) {
    const Bits64 cell = landing_cells(kGeometry, own_ | enemy_) & column_cells(kGeometry, action);
    own_ = std::exchange(enemy_, own_ | cell);
    is_lost_ = has_line(kGeometry, enemy_);
    mover_ ^= 1U;
    ++length_;
    actions_ = (actions_ << kActionBits) | Bits128{static_cast<Bits64>(action)};
  }

  using Snapshot = ClassicSlot;
  [[nodiscard]] Snapshot snapshot() const { return *this; }

  FOURFALL_INLINE void observe(const Shared& /*shared*/, std::int8_t* row) const {
    const ClassicSlot copy = *this;  // which the writes of bytes cannot alias
    RowWriter out(row);
    write_plane(kGeometry, copy.own_, out);
    write_plane(kGeometry, copy.enemy_, out);
    out.number(copy.mover_);
  }

  FOURFALL_INLINE void write_mask(const Shared& /*shared*/, bool* mask) const {
    const Bits64 open = open_columns();
    std::memcpy(mask, &open, G::columns);
  }

  [[nodiscard]] Bits64 key(const Shared& shared, bool mirror) const {
    return shared.key_of(state(), mirror);
  }

 private:
  static constexpr G kGeometry{Shape{}};
  static constexpr int kActionBits = 3;  // so 42 moves fit in 128 bits

  [[nodiscard]] State state() const { return {{.mover = mover_}, own_, enemy_}; }

  // A byte for each column, which is 1 if a disc may be dropped there.
  [[nodiscard]] Bits64 open_columns() const {
    return is_lost_ ? 0 : (~(own_ | enemy_) >> (G::rows - 1)) & G::bottom;
  }

  [[nodiscard]] int action_at(int ply) const {
    const Bits64 shifted = (actions_ >> ((length_ - 1 - ply) * kActionBits)).low;
    return static_cast<int>(shifted & ((1U << kActionBits) - 1));
  }

  Bits64 own_ = 0;  // the discs of the player to move
  Bits64 enemy_ = 0;
  Bits128 actions_{};  // the latest is in the lowest bits
  std::uint8_t length_ = 0;
  std::uint8_t mover_ = 0;
  bool is_lost_ = false;
};

}  // namespace fourfall::training
