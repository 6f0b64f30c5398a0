// Each operation on lanes, or in windows, against the same operation on one whole bitboard.
#include "board/lines.hpp"
#include "checks.hpp"

namespace fourfall::checks {
namespace {

// Zeros, ones and equal halves are common, since comparisons and carries turn on them.
Bits64 awkward_word(Random& random) {
  const std::array<Bits64, 5> words{0, 1, ~Bits64{0}, Bits64{1} << 63, random.next()};
  return words[random.below(words.size())];
}

template <class Bits>
bool lanes_agree(Random& random) {
  constexpr int kCount = LaneTraits<Bits>::kCount;
  std::array<Bits, kCount> first{};
  std::array<Bits, kCount> second{};
  for (auto* boards : {&first, &second}) {
    for (Bits& each : *boards) each = narrow<Bits>({awkward_word(random), awkward_word(random)});
  }
  const auto agrees = [&](auto operation) {
    std::array<Bits, kCount> found{};
    store_lanes(found.data(), operation(load_lanes(first.data()), load_lanes(second.data())));
    bool same = true;
    for (int i = 0; i < kCount; ++i) same = same && found[i] == operation(first[i], second[i]);
    return same;
  };
  unsigned zeros = 0;
  for (int i = 0; i < kCount; ++i) zeros |= zero_lanes(first[i]) << i;
  const int count = 1 + random.below(63);
  return zero_lanes(load_lanes(first.data())) == zeros &&
         agrees([](auto a, auto b) { return (a & ~b) | (a ^ b); }) &&
         agrees([](auto a, auto b) { return a + b; }) &&
         agrees([](auto a, auto b) { return a - b; }) &&
         agrees([&](auto a, auto b) { return (a << count) ^ (b >> count); }) &&
         agrees([](auto a, auto b) { return where_zero(a) ^ smaller_of(a, b); });
}

// AnyGeometry uses no windows. Half-full boards soon put a line in every place.
bool lines_agree(const Shape& shape, Random& random) {
  const Geometry<Bits128, 4> geometry(shape);
  const AnyGeometry whole(shape);
  const Bits128 cells = AnyGeometry({shape.bit_count() / whole.stride, shape.rows}).cells;
  for (int round = 0; round < 300; ++round) {
    const Bits128 discs = Bits128(random.next(), random.next()) & cells;
    const Lanes<Bits128> lanes(discs);
    std::array<Bits128, LaneTraits<Bits128>::kCount> starts{};
    std::array<Bits128, LaneTraits<Bits128>::kCount> ends{};
    store_lanes(starts.data(), line_starts(geometry, lanes));
    store_lanes(ends.data(), threats(geometry, lanes, lanes));
    if (starts[0] != line_starts(whole, discs) || starts[0] != line_starts(geometry, discs) ||
        ends[0] != threats(whole, discs, discs) || ends[0] != threats(geometry, discs, discs))
      return false;
  }
  return true;
}

bool windows_agree(Random& random) {
  int in_windows = 0;
  for (int columns = 1; columns <= kMaxColumns; ++columns) {
    for (int rows = 1; rows <= kMaxRows; ++rows) {
      for (const bool strips : {false, true}) {
        const Shape shape{columns, rows, 4, strips};
        if (shape.bit_count() <= 64 || shape.bit_count() > kMaxGridBits) continue;
        if (!lines_agree(shape, random)) return false;
        in_windows += fits_in_windows(AnyGeometry(shape)) ? 1 : 0;
      }
    }
  }
  return in_windows > 20 && fits_in_windows(AnyGeometry({9, 9}));
}

}  // namespace

int check_lanes() {
  Random random(1, 0);
  bool passed = true;
  for (int round = 0; round < 2000; ++round)
    passed = passed && lanes_agree<Bits64>(random) && lanes_agree<Bits128>(random);
  return report("lanes of " + std::to_string(LaneTraits<Bits64>::kCount) +
                    " bitboards agree with single ones",
                passed) +
         report("lines in windows agree with those on the whole board", windows_agree(random));
}

}  // namespace fourfall::checks
