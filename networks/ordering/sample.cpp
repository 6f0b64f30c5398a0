// Writes training samples for networks/ordering/fit.py: for nodes that a search would visit, the
// inputs of each child and what it costs to search.
//
//     c++ -std=c++20 -O3 -march=native -Icpp networks/ordering/sample.cpp cpp/platform/pages.cpp
//         $(find cpp/book cpp/games -name '*.cpp')
//     ./a.out VARIANT FREE POSITIONS SEED > samples.bin
#include <iostream>
#include <random>
#include <string>

#include "games/disc/rules.hpp"
#include "search/drop/root.hpp"

namespace fourfall::drop {
namespace {

using Grid = AnyGeometry;
using GridNode = Node<Bits128>;
using Bucket = WideBucket<2>;

constexpr int kMostColumns = 10;
constexpr int kLeastDepth = 7;  // shallower nodes are left to the prover

// Lets a trial search use what the real one has proven, without adding to it. A child's cost is
// then what it would really cost at that point, which rewards moves that lead to transpositions.
struct LayeredBucket : Bucket {
  static inline Bits64 trial = 0;  // a new one for each trial, or 0 outside them

  static Address in_trial(Address address) {
    address.key[0] ^= trial;
    return address;
  }

  [[nodiscard]] TableEntry find(Address address) const {
    const TableEntry kept = Bucket::find(address);
    return trial == 0 ? kept : kept.merged(trials.find(in_trial(address)));
  }

  void store(Address address, TableEntry entry) {
    if (trial == 0) return Bucket::store(address, entry);
    trials.store(in_trial(address), entry);
  }

  Bucket trials;
};

struct Child {
  std::int32_t cost = 0;  // in nodes; negative if it misses the target, and 0 if there is no child
  std::array<std::uint8_t, kFeatures> sizes{};
  std::array<std::uint8_t, kCellFacts> cell{};
  std::uint8_t depth = 0;
  std::uint8_t stance = 0;
};
using Sample = std::array<Child, kMostColumns>;

Sample inputs_of(const Grid& grid, const GridNode& node, const Children<Grid>& children,
                 const Features<Grid>& features, int target) {
  Sample sample{};
  for (int i = 0; i < children.count; ++i) {
    for (int feature = 0; feature < kFeatures; ++feature)
      sample[i].sizes[feature] = std::min(count_bits(features.cells[feature][i]), kLargestSize);
    const int bit = lowest_index(children.move[i]);
    std::ranges::copy(cell_facts(grid, column_of(grid, children.move[i]), bit % grid.stride),
                      sample[i].cell.begin());
    sample[i].depth = std::min(depth_of(node.free, target), kLargestDepth);
    sample[i].stance = stance_of(node.free, target);
  }
  return sample;
}

// A local table would keep what a trial proves.
auto& without_local_table(Workspace<Grid, LayeredBucket>& workspace) {
  workspace.table_from = 0;
  return workspace;
}

class Sampler {
 public:
  Sampler(const Variant& variant, NodeCounter& counter, int seed)
      : grid_(variant.shape),
        start_(disc::start_state(variant)),
        counter_(counter),
        random_(seed),
        workspace_(variant.shape, variant.traits.mirror_symmetric, std::size_t{16} << 20),
        first_looks_(variant.shape, variant.traits.mirror_symmetric, std::size_t{16} << 20) {}

  // Solves a random position, with up to five more free cells than `least_free`, as Root would.
  void sample_position(int least_free) {
    const auto free = static_cast<int>(least_free + (random_() % 6));
    GridNode node = make_node(grid_, start_.own, start_.occupied());
    while (node.free > free && !immediate_score(grid_, node)) {
      const auto column = static_cast<int>(random_() % grid_.columns);
      if (const Bits128 drop = node.safe_moves & column_cells(grid_, column))
        node = make_node(grid_, node.enemy(), node.occupied | drop);
    }
    if (immediate_score(grid_, node) || !is_worth_solving(node)) return;
    for (Range range{node.worst_score(), node.best_score()}; !range.exact();) {
      const int target = std::clamp(1, range.lower + 1, range.upper);
      const int value = search(node, target);
      (value >= target ? range.lower : range.upper) = value;
    }
  }

 private:
  // On a large grid, a random position is often trivial, and now and then out of reach.
  bool is_worth_solving(const GridNode& node) {
    if (grid_.columns * grid_.stride <= 64) return true;
    Budget budget({.nodes = 400'000}, never_stopped);
    NodeCounter counter(budget);
    Root<Grid, Bucket> root(first_looks_, counter, {}, node.own, node.occupied);
    return root.solve(false, false, nullptr) && counter.nodes() >= 3000;
  }

  [[nodiscard]] Bucket::Address address_of(const GridNode& node) const {
    const bool fold = node.free >= workspace_.fold_from;
    const Bits128 key = discs_key(grid_, node.own, node.occupied, fold);
    return Bucket::address_of({key.low, key.high});
  }

  MovePicker rated(const GridNode& node, const Children<Grid>& children,
                   const Features<Grid>& features, int target) const {
    MovePicker picker;
    for (int i = 0; i < children.count; ++i) {
      picker.add_if(true, i,
                    workspace_.ordering.rate(features, children, i, stance_of(node.free, target),
                                             depth_of(node.free, target)));
    }
    return picker;
  }

  // The prover's search, with a stop at some nodes to try every child.
  int search(const GridNode& node, int target) {
    if (const auto known = table_.answer(address_of(node), target)) return *known;
    const int depth = depth_of(node.free, target);
    Children<Grid> children{};
    children.generate(grid_, node);
    if (depth < kLeastDepth || children.answers_at_once(node, target) ||
        children.pairing_reaching(grid_, node, target))
      return prover_.test(node, target).value_or(0);
    for (int i = 0; i < children.count; ++i) {
      const int known = -table_.range(address_of(children.node_at(node, i))).upper;
      if (known >= target) return known;
    }

    Features<Grid> features{};
    features.find(grid_, node, children, killers_);
    // Deep nodes are few, and matter most.
    if (children.count > 1 &&
        std::bernoulli_distribution(std::min(depth * depth / 2000.0, 0.4))(random_))
      write_sample(node, children, features, target);
    MovePicker candidates = rated(node, children, features, target);
    const std::uint64_t nodes_before = counter_.nodes();
    int best = -kInfinity;
    while (best < target && !candidates.empty()) {
      const int i = candidates.take_best();
      best = std::max(best, -search(children.node_at(node, i), 1 - target));
      if (best >= target && children.count > 1) killers_.remember(node, children.move[i]);
    }
    table_.record(address_of(node), target, best, nodes_before);
    return best;
  }

  void write_sample(const GridNode& node, const Children<Grid>& children,
                    const Features<Grid>& features, int target) {
    Sample sample = inputs_of(grid_, node, children, features, target);
    for (int i = 0; i < children.count; ++i) {
      LayeredBucket::trial = random_() | 1;
      const std::uint64_t before = counter_.nodes();
      const int reply = prover_.test(children.node_at(node, i), 1 - target).value_or(0);
      const auto nodes = static_cast<std::int32_t>(counter_.nodes() - before) + 1;
      sample[i].cost = -reply >= target ? nodes : -nodes;
    }
    LayeredBucket::trial = 0;
    if (std::ranges::any_of(sample, [](const Child& child) { return child.cost > 0; }))
      std::cout.write(reinterpret_cast<const char*>(&sample), sizeof(sample));
  }

  Grid grid_;
  disc::AnyState start_;
  NodeCounter& counter_;
  std::mt19937_64 random_;
  Workspace<Grid, LayeredBucket> workspace_;
  Workspace<Grid, Bucket> first_looks_;
  Prover<Grid, LayeredBucket> prover_{without_local_table(workspace_), counter_, {}};
  TableAccess<LayeredBucket> table_{workspace_.proofs, counter_};
  KillerMoves<Bits128> killers_;
};

}  // namespace
}  // namespace fourfall::drop

int main(int argc, char** argv) try {
  if (argc != 5 || fourfall::Variant::parse(argv[1]).shape.columns > fourfall::drop::kMostColumns) {
    std::cerr << "usage: VARIANT FREE POSITIONS SEED, for a drop game of at most 10 columns\n";
    return 2;
  }
  fourfall::Budget budget({}, fourfall::never_stopped);
  fourfall::NodeCounter counter(budget);
  fourfall::drop::Sampler sampler(fourfall::Variant::parse(argv[1]), counter, std::stoi(argv[4]));
  for (int left = std::stoi(argv[3]); left > 0; --left) sampler.sample_position(std::stoi(argv[2]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
