// The proof cost network's incremental, vectorised arithmetic against the plain sums.
#include "checks.hpp"
#include "games/disc/game.hpp"
#include "search/network/evaluator.hpp"

namespace fourfall::checks {
namespace {

using network::Network;

template <class Weights>
int plain_unit(const std::vector<int>& below, const Weights& weights, int bias) {
  int sum = 0;
  for (std::size_t i = 0; i < below.size(); ++i) sum += below[i] * weights.values[i];
  return (sum >> network::kWeightShift) + bias;
}

network::Costs plain_costs(const Network& net, const network::Inputs<Bits128>& inputs) {
  std::vector<int> first(net.first_bias.values.begin(), net.first_bias.values.end());
  for (int input = 0; input < std::ssize(net.by_input); ++input) {
    const int size = network::plane_size(net.shape);
    if (!has_bit(inputs[input / size], input % size)) continue;
    for (std::size_t unit = 0; unit < first.size(); ++unit)
      first[unit] += net.by_input[input].values[unit];
  }
  for (int& unit : first) unit = std::clamp(unit, 0, network::kLargestUnit);
  std::vector<int> second(network::kSecondUnits);
  for (std::size_t unit = 0; unit < second.size(); ++unit) {
    second[unit] = std::clamp(plain_unit(first, net.second[unit], net.second_bias.values[unit]), 0,
                              network::kLargestUnit);
  }
  network::Costs costs{};
  for (std::size_t claim = 0; claim < costs.size(); ++claim) {
    const int output = plain_unit(second, net.outputs[claim], net.output_bias.values[claim]);
    costs[claim] = std::clamp(output * network::kCostPerOutput, 0, network::kGreatestCost);
  }
  return costs;
}

// One evaluator sees unrelated positions in turn. Many costs must lie between the limits, or the
// check would say little.
bool evaluator_agrees(const std::string& name) {
  const auto net = random_network(Variant::parse(name).shape);
  network::Evaluator<Bits128> evaluator(*net);
  Random random(11, 0);
  int unclipped = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const auto game = random_game(name, trial % 30, random);
    if (game->outcome()) continue;
    const auto& discs = static_cast<const disc::Game&>(*game);
    const auto costs = evaluator.costs_of(discs.rules(), discs.state());
    if (costs != plain_costs(*net, network::inputs_of(discs.rules(), discs.state()))) return false;
    for (const int cost : costs) unclipped += cost > 0 && cost < network::kGreatestCost ? 1 : 0;
  }
  return unclipped > 50;
}

}  // namespace

std::shared_ptr<const Network> random_network(const Shape& shape) {
  Random random(12, 0);
  std::string weights;
  for (std::size_t i = 0; i < Network::weight_count(shape); ++i) {
    const int weight = random.below(401) - 200;
    weights += {static_cast<char>(weight), static_cast<char>(weight >> 8)};
  }
  return std::make_shared<Network>(shape, weights);
}

int check_network() {
  return report("network on 64 bits", evaluator_agrees("popout+five+powerup")) +
         report("network on 128 bits", evaluator_agrees("powerup:size=9x9"));
}

}  // namespace fourfall::checks
