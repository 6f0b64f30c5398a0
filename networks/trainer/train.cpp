// Does one round of a network's training. networks/train.py builds it and calls it.
//
//     train FOLDER SEED ROUND ROUNDS WARM_UP VARIANT...
//
// It reads FOLDER/ROUND.state unless the round is 0, and writes the next round's state and weights.
#include <iostream>

#include "cost_self_play.hpp"
#include "games/disc/families.hpp"
#include "round_files.hpp"
#include "value_self_play.hpp"

namespace fourfall::network {
namespace {

constexpr int kExamplesPerRound = 1'000'000;
constexpr int kExamplesPerGeneration = 10'000;  // made with one copy of the network
constexpr int kReplayBuffer = 100'000;
constexpr int kUsesPerExample = 2;

// It is compiled for one kind of network, one geometry and one family, which is quicker both to
// build and to run. The defaults are for editors and linters.
#ifndef SELF_PLAY
#define SELF_PLAY ValueSelfPlay
#define TRAINED_PARTS "popout"
#endif

#ifdef TRAINED_SHAPE
constexpr Shape kShape{TRAINED_SHAPE};
using TrainedGeometry = std::conditional_t<
    kShape == Shape{}, StandardGeometry,
    Geometry<std::conditional_t<kShape.bit_count() <= 64, Bits64, Bits128>, kShape.connect>>;
#else
using TrainedGeometry = AnyGeometry;
#endif

constexpr bool is_trained(std::string_view part) {
  constexpr std::array kTrained{TRAINED_PARTS};
  return std::ranges::find(kTrained, part) != kTrained.end();
}

template <class... Parts>
auto own_family_of(disc::PartList<Parts...>)
    -> decltype((disc::PartList<>{} + ... +
                 std::conditional_t<Parts::kOwnFamily && is_trained(Parts::kName),
                                    disc::PartList<Parts>, disc::PartList<>>{}));

using OwnFamily = decltype(own_family_of(disc::Registry{}));
using TrainedRules =
    disc::Rules<TrainedGeometry, std::conditional_t<std::is_same_v<OwnFamily, disc::PartList<>>,
                                                    disc::family::Lines, OwnFamily>>;

struct Round : RoundFiles {
  int seed;
  int count;
  int warm_up;  // the first rounds, which the count of lines plays
  std::vector<Variant> variants;
};

template <class SelfPlay>
void train(const Round& round) {
  Random random(round.seed, round.number);
  SelfPlay games(round.variants, random);
  if constexpr (requires { games.plays_by_count; })
    games.plays_by_count = round.number < round.warm_up;
  round.load(games.learner);
  std::vector<typename SelfPlay::Example> buffer(kReplayBuffer);
  double loss = 0;
  int studied = 0;
  for (int made = 0; made < kExamplesPerRound;) {
    games.play(kExamplesPerGeneration,
               [&](const auto& example) { buffer[made++ % kReplayBuffer] = example; });
    // The rate falls evenly to nothing over the whole training.
    const float done =
        static_cast<float>(round.number) + (static_cast<float>(made) / 1.01F / kExamplesPerRound);
    const float rate =
        SelfPlay::kFirstRate * std::max(0.F, 1 - (done / static_cast<float>(round.count)));
    while (studied < made * kUsesPerExample) {
      loss += games.study(buffer[random.next() % std::min(made, kReplayBuffer)]);
      if (++studied % SelfPlay::kBatch == 0) games.learner.step(rate);
    }
  }
  round.save(games.learner);
  std::cout << "Round " << round.number + 1 << " of " << round.count << ": the typical error is "
            << std::sqrt(loss / studied) << '\n';
}

}  // namespace
}  // namespace fourfall::network

int main(int argc, char** argv) try {
  using namespace fourfall;
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::vector<Variant> variants;
  for (std::size_t i = 5; i < words.size(); ++i) variants.push_back(Variant::parse(words[i]));
  network::train<network::SELF_PLAY<network::TrainedRules>>({{words.at(0), std::stoi(words.at(2))},
                                                             std::stoi(words.at(1)),
                                                             std::stoi(words.at(3)),
                                                             std::stoi(words.at(4)),
                                                             variants});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
