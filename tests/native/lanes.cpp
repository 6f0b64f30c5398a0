// Each operation on lanes against the same operation on one bitboard at a time.
#include "board/wide_lanes.hpp"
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

}  // namespace

int check_lanes() {
  Random random(1, 0);
  bool passed = true;
  for (int round = 0; round < 2000; ++round)
    passed = passed && lanes_agree<Bits64>(random) && lanes_agree<Bits128>(random);
  return report("lanes of " + std::to_string(LaneTraits<Bits64>::kCount) +
                    " bitboards agree with single ones",
                passed);
}

}  // namespace fourfall::checks
