// One round of training for Quatro's value network. train.py builds and runs it.
//
//     train FOLDER SEED ROUND ROUNDS GAMES
//
// It reads FOLDER/ROUND.learner, unless ROUND is 0, and writes the next one. Beside that it writes
// the network as text, a row of weights to a line.
#include <fstream>
#include <iostream>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "games/variant.hpp"
#include "self_play.hpp"

namespace fourfall::sampling {
namespace {

constexpr int kGamesPerBatch = 500;  // played by one version of the network
constexpr float kFirstRate = 0.01F;

// Learns from `games` games, and returns the mean squared error. `progress` is the share of the
// whole training that is done at the start, and `share` is this round's.
double train(Learner& learner, Random& random, int games, float progress, float share) {
  // Two players get most of the games.
  std::vector<quatro::Rules> tables;
  for (const char* players : {"2", "2", "2", "2", "3", "4"})
    tables.emplace_back(Variant::parse(std::string("quatro:players=") + players));
  double errors = 0;
  double count = 0;
  for (int played = 0; played < games; played += kGamesPerBatch) {
    const auto network = std::make_unique<ValueNetwork>(learner.quantised());
    std::vector<Sample> samples;
    for (int game = 0; game < kGamesPerBatch; ++game)
      play_game(tables[game % tables.size()], *network, random, samples);
    const float done = progress + (share * static_cast<float>(played) / static_cast<float>(games));
    for (auto left = static_cast<int>(samples.size()); left > 0; --left, ++count) {
      std::swap(samples[left - 1], samples[random.below(left)]);
      errors += learner.learn(samples[left - 1], kFirstRate * (1 - done));
    }
  }
  return errors / count;
}

void write_rows(std::ostream& file, std::span<const ValueNetwork::Row> rows) {
  for (const ValueNetwork::Row& row : rows) {
    for (const int weight : row) file << weight << ' ';
    file << '\n';
  }
}

void run_round(const std::string& folder, Bits64 seed, int round, int rounds, int games) {
  const auto path = [&](int number) { return folder + "/" + std::to_string(number); };
  const auto learner = std::make_unique<Learner>(Random(seed, 0));
  auto* const bytes = reinterpret_cast<char*>(learner.get());
  if (round > 0 &&
      !std::ifstream(path(round) + ".learner", std::ios::binary).read(bytes, sizeof(Learner)))
    throw std::runtime_error("cannot read " + path(round) + ".learner");
  Random random(seed, round + 1);
  const float share = 1 / static_cast<float>(rounds);
  const double error = train(*learner, random, games, static_cast<float>(round) * share, share);
  std::ofstream checkpoint(path(round + 1) + ".learner", std::ios::binary);
  checkpoint.write(bytes, sizeof(Learner));
  const auto network = std::make_unique<ValueNetwork>(learner->quantised());
  std::ofstream text(path(round + 1) + ".weights");
  write_rows(text, network->by_input);
  write_rows(text, network->outputs);
  if (!checkpoint.flush() || !text.flush()) throw std::runtime_error("cannot write in " + folder);
  std::cout << "Round " << round + 1 << " of " << rounds << ": squared error " << error << '\n';
}

}  // namespace
}  // namespace fourfall::sampling

int main(int count, char** arguments) {
  try {
    if (count != 6) throw std::runtime_error("usage: train FOLDER SEED ROUND ROUNDS GAMES");
    fourfall::sampling::run_round(arguments[1], std::stoull(arguments[2]), std::stoi(arguments[3]),
                                  std::stoi(arguments[4]), std::stoi(arguments[5]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
