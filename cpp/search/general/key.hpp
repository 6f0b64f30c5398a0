// The exact identity of a position in a game where discs move.
#pragma once

#include "board/keys.hpp"
#include "games/disc/rules.hpp"

namespace fourfall::general {

template <class Bits>
struct Key {
  Bits discs;
  Bits64 extras;

  friend bool operator==(const Key&, const Key&) = default;
};

enum class Mirrors : std::uint8_t { kTogether, kApart };

template <class G>
class KeyCodec {
 public:
  using Bits = typename G::Bits;

  explicit KeyCodec(const Variant& variant, Mirrors mirrors = Mirrors::kTogether)
      : geometry_(variant.shape),
        symmetric_(mirrors == Mirrors::kTogether && variant.mirror_symmetric()),
        pop10_(variant.pop10),
        start_(disc::convert_layout(AnyGeometry(variant.shape), geometry_,
                                    disc::start_state(variant))) {}

  // A held disc's column would have to be mirrored too, so such positions are left as they are.
  [[nodiscard]] FOURFALL_INLINE Key<Bits> key_of(const disc::State<Bits>& state) const {
    const bool fold = symmetric_ && state.holding == disc::kNotHolding;
    return {discs_key(geometry_, state.own, state.occupied(), fold), state.packed()};
  }

  // An open position with this key.
  [[nodiscard]] disc::State<Bits> state_of(Key<Bits> key) const {
    const disc::RuleState extras = disc::RuleState::unpacked(key.extras, pop10_);
    const auto [own, occupied] = discs_of_key(geometry_, key.discs);
    return {extras, own | start_.discs_of(extras.mover),
            (own ^ occupied) | start_.discs_of(1 - extras.mover)};
  }

 private:
  G geometry_;
  bool symmetric_;
  bool pop10_;
  disc::State<Bits> start_;
};

}  // namespace fourfall::general
