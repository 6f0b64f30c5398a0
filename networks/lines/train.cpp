// Does one round of the line network's training. networks/train_lines.py builds it and calls it.
//
//     train FOLDER SEED ROUND ROUNDS SAMPLES BOOK_DEPTH BOOK_SCORES
//
// It adds FOLDER/ROUND.samples, searching with the network as it is, and then studies the samples
// of every round so far.
#include <filesystem>
#include <iostream>
#include <set>
#include <sstream>

#include "../trainer/round_files.hpp"
#include "sampler.hpp"

namespace fourfall::drop {
namespace {

using Learner = network::Learner<network::kLineUnits>;
using Outputs = network::Layer<network::kOutputs>;

constexpr int kStudiesPerRound = 2'000'000;
constexpr int kBatch = 512;
constexpr float kFirstRate = 0.0015F;

std::string content_of(const std::filesystem::path& path) {
  std::ifstream file;
  file.exceptions(std::ios::failbit);
  file.open(path, std::ios::binary);
  return (std::ostringstream() << file.rdbuf()).str();
}

std::vector<Sample> samples_in(const std::string& folder) {
  const std::filesystem::directory_iterator listing(folder);
  std::vector<Sample> samples;
  for (const auto& path : std::set<std::filesystem::path>(begin(listing), end(listing))) {
    if (path.extension() != ".samples") continue;
    const std::string bytes = content_of(path);
    const std::size_t count = bytes.size() / sizeof(Sample);
    samples.resize(samples.size() + count);
    std::memcpy(std::span(samples).last(count).data(), bytes.data(), count * sizeof(Sample));
  }
  return samples;
}

void add_samples(const network::RoundFiles& round, std::size_t count, const Learner& learner,
                 Random& random) {
  const network::LineNetwork network(Shape{}, learner.rounded());
  SearchSampler sampler(round.number > 0 ? &network : nullptr, random);
  std::vector<Sample> samples;
  while (samples.size() < count) sampler.sample_position(samples);
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(round.path(round.number, ".samples"), std::ios::binary);
  file.write(reinterpret_cast<const char*>(samples.data()),
             std::ssize(std::as_bytes(std::span(samples))));
  file.close();
}

// The slopes of the loss: cross-entropy for the success, and the squared error for the rest.
Outputs errors_of(const Outputs& outputs, int cost) {
  constexpr float kDoublings = network::kDoublingsPerOutput;
  const bool succeeds = cost > 0;
  Outputs errors{};
  const float odds = std::exp2(outputs[network::kOddsOfSuccess] * kDoublings);
  errors[network::kOddsOfSuccess] = (1 - (1 / (1 + odds))) - (succeeds ? 1.F : 0.F);
  if (std::abs(cost) >= Sample::kFromBook) {
    const float distance = static_cast<float>(std::min(std::abs(cost) - Sample::kFromBook, 4));
    const float margin = (distance + 0.5F) * (succeeds ? 0.4F : -0.4F);
    errors[network::kMargin] = (outputs[network::kMargin] - margin) * 0.5F;
  } else {
    const auto output = succeeds ? network::kCostOfSuccess : network::kCostOfFailure;
    const float doublings = std::log2(static_cast<float>(std::abs(cost)));
    errors[output] = (outputs[output] - (doublings / kDoublings)) * 1.5F;
  }
  return errors;
}

Sample mirror_image(Sample sample) {
  std::ranges::reverse(sample.costs);
  return {mirrored(kGrid, sample.own), mirrored(kGrid, sample.occupied), sample.target,
          sample.costs};
}

// Returns the mean of the moves' squared errors.
float study(Learner& learner, const Sample& sample) {
  const auto node = make_node(kGrid, sample.own, sample.occupied);
  const auto [children, features] = DescribedChildren(node, sample.target);
  const LineInputs inputs(node);
  const int first = LineInputs::first_of(node);
  static std::vector<int> shared;
  static std::vector<int> active;
  shared.clear();
  inputs.list_shared(sample.target, [&](int input) { shared.push_back(first + input); });
  float loss = 0;
  for (int i = 0; i < children.count; ++i) {
    active = shared;
    inputs.list_changes(
        children, features, i, [&](int input) { active.push_back(first + input); },
        [&](int input) { active.erase(std::ranges::find(active, first + input)); });
    const int cost = sample.costs[column_of(kGrid, children.move[i])];
    loss += learner.study(active, [&](const Outputs& outputs) { return errors_of(outputs, cost); });
  }
  return loss / static_cast<float>(children.count);
}

void train(const std::vector<std::string>& words) {
  const network::RoundFiles round{words.at(0), std::stoi(words.at(2))};
  const int rounds = std::stoi(words.at(3));
  Random random(std::stoi(words.at(1)), round.number);
  Learner learner(network::LineNetwork::kInputs, 1, random);
  round.load(learner);
  add_samples(round, std::stoul(words.at(4)), learner, random);
  const std::vector<Sample> samples = samples_in(round.folder);
  const book::Index index(Variant::parse("classic"), std::stoi(words.at(5)));
  BookSampler book({index, content_of(words.at(6))}, random);

  double loss = 0;
  for (int studied = 1; studied <= kStudiesPerRound; ++studied) {
    const Sample sample = studied % 4 == 0 ? book.next() : samples[random.next() % samples.size()];
    loss += study(learner, random.below(2) == 0 ? sample : mirror_image(sample));
    // The rate falls evenly to nothing over the whole training.
    const double done = (round.number + (1.0 * studied / kStudiesPerRound)) / rounds;
    if (studied % kBatch == 0) learner.step(kFirstRate * static_cast<float>(1 - done));
  }
  round.save(learner);
  std::cout << "Round " << round.number + 1 << " of " << rounds << ": the typical error is "
            << std::sqrt(loss / kStudiesPerRound) << '\n';
}

}  // namespace
}  // namespace fourfall::drop

int main(int argc, char** argv) try {
  fourfall::drop::train({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
