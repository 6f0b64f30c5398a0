// The networks' incremental, vectorised arithmetic against the plain sums.
#include <set>

#include "checks.hpp"
#include "games/disc/families.hpp"
#include "games/disc/game.hpp"
#include "search/drop/line_ordering.hpp"
#include "search/network/cost_network.hpp"
#include "search/network/value_network.hpp"

namespace fourfall::checks {
namespace {

std::string random_weights(std::size_t count) {
  Random random(12, 0);
  std::string weights;
  for (std::size_t i = 0; i < count; ++i) {
    const int weight = random.below(401) - 200;
    weights += {static_cast<char>(weight), static_cast<char>(weight >> 8)};
  }
  return weights;
}

const std::string& random_value_weights() {
  static const std::string weights =
      random_weights(network::Layers<network::kValueUnits>::weight_count(network::kStoredRows));
  return weights;
}

template <class Weights>
int plain_unit(const std::vector<int>& below, const Weights& weights, int bias) {
  int sum = 0;
  for (std::size_t i = 0; i < below.size(); ++i) sum += below[i] * weights.values[i];
  return (sum >> network::kWeightShift) + bias;
}

// One output, when the inputs with these `rows` are on.
template <int Units>
int plain_output(const network::Layers<Units>& net, const std::vector<int>& rows, int output) {
  std::vector<int> first(net.first_bias.values.begin(), net.first_bias.values.end());
  for (const int row : rows) {
    for (int unit = 0; unit < Units; ++unit) first[unit] += net.by_input[row].values[unit];
  }
  for (int& unit : first) unit = std::clamp(unit, 0, network::kLargestUnit);
  std::vector<int> second(network::kSecondUnits);
  for (std::size_t unit = 0; unit < second.size(); ++unit) {
    second[unit] = std::clamp(plain_unit(first, net.second[unit], net.second_bias.values[unit]), 0,
                              network::kLargestUnit);
  }
  return plain_unit(second, net.outputs[output], net.output_bias.values[output]);
}

network::Costs plain_costs(const network::CostNetwork& net,
                           const network::Inputs<Bits128>& inputs) {
  const int size = network::plane_size(net.shape);
  std::vector<int> rows;
  for (int input = 0; input < network::kPlanes * size; ++input) {
    if (has_bit(inputs[input / size], input % size)) rows.push_back(input);
  }
  network::Costs costs{};
  for (int claim = 0; claim < network::kClaims; ++claim) {
    costs[claim] = std::clamp(plain_output(net.layers, rows, claim) * network::kCostPerOutput, 0,
                              network::kGreatestCost);
  }
  return costs;
}

// From the stored rows and the widest layout of the grid, where the evaluator has summed rows and
// the layout of the search.
int plain_value(const network::Layers<network::kValueUnits>& stored, const Shape& shape,
                const disc::Game& game) {
  const auto inputs = network::value_inputs_of(game.rules(), game.state());
  const network::RowFinder finder(shape, game.rules().geometry.stride);
  std::vector<int> rows;
  for (int input = 0; input < network::kValuePlanes * kMaxGridBits; ++input) {
    const int plane = input / kMaxGridBits;
    if (!has_bit(inputs.planes[plane], input % kMaxGridBits)) continue;
    for (const int row : finder.rows_of(inputs.parity, plane, input % kMaxGridBits))
      rows.push_back(row);
  }
  return plain_output(stored, rows, inputs.output);
}

// The values must differ, or the check would say little.
template <class G>
bool values_agree(const std::string& name) {
  const Variant variant = Variant::parse(name);
  const network::Layers<network::kValueUnits> stored(network::kStoredRows, random_value_weights());
  const auto net = random_value_network(variant.shape);
  const disc::Rules<G, disc::family::Lines> rules(variant);
  network::ValueEvaluator<typename G::Bits> evaluator(*net);
  Random random(11, 0);
  std::set<int> values;
  for (int trial = 0; trial < 100; ++trial) {
    const auto game = random_game(name, trial % 30, random);
    if (game->outcome()) continue;
    const auto& discs = static_cast<const disc::Game&>(*game);
    const int value = evaluator.value_of(
        rules, disc::convert_layout(discs.rules().geometry, rules.geometry, discs.state()));
    if (value != plain_value(stored, variant.shape, discs)) return false;
    values.insert(value);
  }
  return values.size() > 30;
}

// One evaluator sees unrelated positions in turn. Many costs must lie between the limits, or the
// check would say little.
bool costs_agree(const std::string& name) {
  const auto net = random_cost_network(Variant::parse(name).shape);
  network::CostEvaluator<Bits128> evaluator(*net);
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

// The line network's inputs for the horizontal and diagonal lines, found cell by cell.
void add_plain_lines(Bits64 own, Bits64 enemy, std::vector<int>& rows) {
  using Net = network::LineNetwork;
  for (int first = 0; first < 32; ++first) {
    for (const int rise : {0, 1, -1}) {
      const int last_row = (first % 8) + (3 * rise);
      if (first % 8 > 5 || last_row < 0 || last_row > 5) continue;
      int own_places = 0;
      int enemy_places = 0;
      for (int place = 0; place < 4; ++place) {
        own_places |= static_cast<int>(has_bit(own, first + (place * (8 + rise)))) << place;
        enemy_places |= static_cast<int>(has_bit(enemy, first + (place * (8 + rise)))) << place;
      }
      const int line = 16 * (first + (32 * std::abs(rise)));
      if (enemy_places == 0) {
        rows.push_back(Net::kOwnLines + line + own_places);
      } else if (own_places == 0) {
        rows.push_back(Net::kEnemyLines + line + enemy_places);
      }
    }
  }
}

// All but the features' sizes, from the position after the move alone.
std::vector<int> plain_line_inputs(const drop::Node<Bits64>& child, int target) {
  using Net = network::LineNetwork;
  std::vector<int> rows{Net::kDepths + drop::depth_of(child.free + 1, target),
                        Net::kTargets + 32 + target};
  for (int cell = 0; cell < 64; ++cell) {
    if (has_bit(child.enemy_threats, cell)) rows.push_back(Net::kOwnThreats + cell);
    if (has_bit(child.own_threats, cell)) rows.push_back(Net::kEnemyThreats + cell);
  }
  for (int column = 0; column < 7; ++column) {
    int height = 0;
    int top = 0;
    for (; has_bit(child.occupied, (8 * column) + height); ++height)
      top = (top / 2) + (has_bit(child.enemy(), (8 * column) + height) ? 4 : 0);
    rows.push_back(Net::kColumnTops + (64 * column) + (8 * height) + top);
  }
  add_plain_lines(child.enemy(), child.own, rows);
  return rows;
}

// Every move of random games, as the node's sums with the move's changes.
bool line_guesses_agree() {
  using Net = network::LineNetwork;
  const StandardGeometry grid(Shape{});
  const auto net = random_line_network();
  Random random(11, 0);
  std::set<int> outputs;
  for (int trial = 0; trial < 40; ++trial) {
    for (auto node = drop::make_node(grid, Bits64{0}, Bits64{0}); !immediate_score(grid, node);) {
      const int target = std::clamp(random.below(9) - 4, node.worst_score(), node.best_score());
      drop::Children<StandardGeometry> children{};
      children.generate(grid, node);
      drop::Features<StandardGeometry> features{};
      features.find(grid, node, children, {});
      const drop::LineOrdering lines(*net, node, target);
      for (int i = 0; i < children.count; ++i) {
        auto rows = plain_line_inputs(
            drop::make_node(grid, node.enemy(), node.occupied | children.move[i]), target);
        for (int feature = 0; feature < drop::kFeatures - drop::kReplies; ++feature) {
          const int size = count_bits(features.cells[drop::kReplies + feature][i]);
          rows.push_back(Net::kFeatureSizes + (8 * feature) + std::min(size, 7));
        }
        for (int& row : rows) row += node.free % 2 * Net::kInputsPerPlayer;
        const int output = lines.guess(children, features, i)[trial % network::kOutputs];
        if (output != plain_output(net->layers, rows, trial % network::kOutputs)) return false;
        outputs.insert(output);
      }
      node = children.node_at(node, random.below(children.count));
    }
  }
  return outputs.size() > 300;
}

}  // namespace

std::shared_ptr<const network::LineNetwork> random_line_network() {
  constexpr int kInputs = network::LineNetwork::kInputs;
  return std::make_shared<network::LineNetwork>(
      Shape{}, random_weights(network::Layers<network::kLineUnits>::weight_count(kInputs)));
}

std::shared_ptr<const network::CostNetwork> random_cost_network(const Shape& shape) {
  const auto inputs = network::CostNetwork::input_count(shape);
  return std::make_shared<network::CostNetwork>(
      shape, random_weights(network::Layers<network::kCostUnits>::weight_count(inputs)));
}

std::shared_ptr<const network::ValueNetwork> random_value_network(const Shape& shape) {
  return std::make_shared<network::ValueNetwork>(shape, random_value_weights());
}

int check_network() {
  return report("cost network on 64 bits", costs_agree("popout+five+powerup")) +
         report("cost network on 128 bits", costs_agree("powerup:size=9x9")) +
         report("line network", line_guesses_agree()) +
         report("value network on 7x6", values_agree<StandardGeometry>("popout+powerup")) +
         report("value network with strips", values_agree<Geometry<Bits64>>("five")) +
         report("value network on 128 bits", values_agree<AnyGeometry>("classic:size=14x8"));
}

}  // namespace fourfall::checks
