// Fits the weights in cpp/search/drop/weights.hpp, and prints the table to paste there.
//
//     c++ -std=c++20 -O3 -march=native -Icpp bench/tune_ordering.cpp cpp/platform/pages.cpp -o tune
//     ./tune SECONDS
//
// Each step solves a fresh random position twice, with the weights nudged in opposite directions,
// and moves them towards the side that needed fewer nodes. Fitting the whole search, rather than
// predicting good moves, also rewards orders that lead to transpositions.
#include <cmath>
#include <iostream>
#include <random>
#include <string>

#include "search/drop/root.hpp"

namespace {

using fourfall::Bits64;
using fourfall::drop::kFeatures;
using fourfall::drop::kRoles;
using Grid = fourfall::StandardGeometry;
using Node = fourfall::drop::Node<Bits64>;
using Point = std::array<std::array<double, kFeatures>, kRoles>;

constexpr Grid kGrid{fourfall::Shape{}};
constexpr double kRate = 0.05;

// Features that count many things take smaller steps.
double nudge_size(int feature) {
  using namespace fourfall::drop;
  if (feature == kLinesThroughCell) return 4;
  return feature == kLinesAgainstFollowUp || feature == kReplies || feature == kOffCentre ||
                 feature == kHeight
             ? 7
             : 24;
}

Node random_position(std::mt19937_64& random) {
  const auto free = static_cast<int>(27 + (random() % 4));
  Node node = fourfall::drop::make_node(kGrid, Bits64{0}, Bits64{0});
  while (node.free > free && node.safe_moves != 0) {
    const Bits64 drop =
        node.safe_moves & fourfall::column_cells(kGrid, static_cast<int>(random() % Grid::columns));
    if (drop != 0) node = fourfall::drop::make_node(kGrid, node.enemy(), node.occupied | drop);
  }
  return node;
}

fourfall::drop::Weights rounded(const Point& point, const Point& nudge, double sign) {
  fourfall::drop::Weights weights{};
  for (int role = 0; role < kRoles; ++role) {
    for (int f = 0; f < kFeatures; ++f)
      weights[role][f] = static_cast<int>(std::lround(point[role][f] + (sign * nudge[role][f])));
  }
  return weights;
}

double cost(const Node& node, const fourfall::drop::Weights& weights) {
  const std::atomic<bool> never{false};
  fourfall::Budget budget({}, never);
  fourfall::Meter meter(budget);
  fourfall::drop::Workspace<Grid, fourfall::PackedBucket> workspace({}, true, std::size_t{2} << 20,
                                                                    weights);
  fourfall::drop::Root(workspace, meter, false, node.own, node.occupied).solve(false);
  return std::log(static_cast<double>(meter.nodes()) + 3000);
}

}  // namespace

int main(int argc, char** argv) {
  const double seconds = argc > 1 ? std::stod(argv[1]) : 60;
  std::mt19937_64 random(std::random_device{}());
  Point point{};
  for (int role = 0; role < kRoles; ++role)
    std::ranges::copy(fourfall::drop::kWeights[role], point[role].begin());

  const auto start = fourfall::Clock::now();
  while (fourfall::seconds_since(start) < seconds) {
    Point nudge{};
    for (auto& row : nudge) {
      for (int f = 0; f < kFeatures; ++f)
        row[f] = random() % 2 == 0 ? nudge_size(f) : -nudge_size(f);
    }
    const Node node = random_position(random);
    const double gain =
        cost(node, rounded(point, nudge, -1)) - cost(node, rounded(point, nudge, 1));
    const double step =
        std::clamp(gain, -0.5, 0.5) * kRate * (1 - (fourfall::seconds_since(start) / seconds));
    for (int role = 0; role < kRoles; ++role) {
      for (int f = 0; f < kFeatures; ++f) point[role][f] += step * nudge[role][f];
    }
  }
  for (const auto& row : rounded(point, {}, 0)) {
    for (int f = 0; f < kFeatures; ++f) std::cout << (f == 0 ? "    {" : ", ") << row[f];
    std::cout << "},\n";
  }
}
