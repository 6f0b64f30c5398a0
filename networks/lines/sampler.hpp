// Makes the line network's examples, from searches and from the opening book.
#pragma once

#include "../trainer/learner.hpp"
#include "search/drop/prover.hpp"

namespace fourfall::drop {

using Grid = StandardGeometry;
inline constexpr Grid kGrid{Shape{}};

// A question, and what became of each column.
struct Sample {
  // A cost of at least this stands for none, and the rest of it is the distance from the target.
  static constexpr int kFromBook = 1 << 30;

  Bits64 own;
  Bits64 occupied;
  std::int32_t target;
  std::array<std::int32_t, Grid::columns> costs;  // in nodes; negative if it misses the target
};

inline Node<Bits64> after(const Node<Bits64>& node, int column) {
  return make_node(kGrid, node.enemy(),
                   node.occupied | (node.safe_moves & column_cells(kGrid, column)));
}

// Solves random positions, and tries every move at some of the nodes that the search visits.
class SearchSampler {
 public:
  SearchSampler(const network::LineNetwork* network, Random& random)
      : random_(random), options_{.line_network = network} {
    trials_.table_from = 0;  // a local table would keep what a trial proves
  }

  void sample_position(std::vector<Sample>& samples) {
    const Node<Bits64> root = random_position();
    if (immediate_score(kGrid, root)) return;
    Prover<Grid, SpyBucket> prover(solves_, counter_, options_);
    for (Range range{root.worst_score(), root.best_score()}; !range.exact();) {
      const int target = std::clamp(1, range.lower + 1, range.upper);
      SpyBucket::stored.clear();
      const int value = prover.test(root, target).value_or(0);
      (value >= target ? range.lower : range.upper) = value;
      for (const Bits64 key : SpyBucket::stored) {
        const auto [own, occupied] = discs_of_key(kGrid, key);
        const auto node = make_node(kGrid, own, occupied);
        const int node_target = (root.free - node.free) % 2 == 0 ? target : 1 - target;
        if (wants(node, node_target)) samples.push_back(try_moves(node, node_target));
      }
    }
  }

 private:
  // Notes the positions that the search stores.
  struct SpyBucket : PackedBucket {
    static inline Bits64 last_key = 0;
    static inline std::vector<Bits64> stored;

    static Address address_of(Key key) { return PackedBucket::address_of(last_key = key); }

    void store(Address address, TableEntry entry) {
      if (last_key != 0) stored.push_back(std::exchange(last_key, 0));  // unless the table grows
      PackedBucket::store(address, entry);
    }
  };

  // A new salt empties the table, so that a move's cost depends on the position alone.
  struct SaltedBucket : PackedBucket {
    static inline Bits64 salt = 0;

    static Address address_of(Key key) { return {PackedBucket::address_of(key).scrambled ^ salt}; }
  };

  Node<Bits64> random_position() {
    auto node = make_node(kGrid, Bits64{0}, Bits64{0});
    const int free = 27 + random_.below(10);
    while (node.free > free && !immediate_score(kGrid, node)) {
      const int column = random_.below(3) == 0 ? 2 + random_.below(3) : random_.below(7);
      if ((node.safe_moves & column_cells(kGrid, column)) != 0) node = after(node, column);
    }
    return node;
  }

  // Deep nodes are few, and matter most.
  bool wants(const Node<Bits64>& node, int target) {
    const int depth = depth_of(node.free, target);
    return depth >= LineOrdering::kLeastLearntDepth && count_bits(node.safe_moves) > 1 &&
           random_.below(250) < std::min(depth - LineOrdering::kLeastLearntDepth + 1, 10);
  }

  Sample try_moves(const Node<Bits64>& node, int target) {
    Sample sample{node.own, node.occupied, target, {}};
    Children<Grid> children;
    children.generate(kGrid, node);
    Prover<Grid, SaltedBucket> prover(trials_, counter_, options_);
    for (int i = 0; i < children.count; ++i) {
      SaltedBucket::salt = random_.next();
      const std::uint64_t before = counter_.nodes();
      const int reply = prover.test(children.node_at(node, i), 1 - target).value_or(0);
      const auto cost = static_cast<std::int32_t>(counter_.nodes() - before) + 1;
      sample.costs[column_of(kGrid, children.move[i])] = -reply >= target ? cost : -cost;
    }
    return sample;
  }

  Random& random_;
  ProverOptions options_;
  Budget budget_{{}, never_stopped};
  NodeCounter counter_{budget_};
  Workspace<Grid, SpyBucket> solves_{Shape{}, true, std::size_t{32} << 20};
  Workspace<Grid, SaltedBucket> trials_{Shape{}, true, std::size_t{2} << 20};
};

// Plays careless games through the book. Its scores cost nothing, where a search is dearest.
class BookSampler {
 public:
  BookSampler(book::Book book, Random& random) : book_(std::move(book)), random_(random) {}

  Sample next() {
    while (waiting_.empty()) play_game();
    const Sample sample = waiting_.back();
    waiting_.pop_back();
    return sample;
  }

 private:
  using Scores = std::array<std::optional<int>, Grid::columns>;

  void play_game() {
    const int random_moves = random_.below(10);
    const float noise = 0.5F + static_cast<float>(random_.below(4));
    auto node = make_node(kGrid, Bits64{0}, Bits64{0});
    for (int discs = 0; discs < book_.index().depth() && !immediate_score(kGrid, node); ++discs) {
      Scores scores{};
      std::pair<float, int> chosen{-INFINITY, 0};
      for (int column = 0; column < Grid::columns; ++column) {
        if ((node.safe_moves & column_cells(kGrid, column)) == 0) continue;
        const int score = scores[column].emplace(-score_of(after(node, column)));
        // Gumbel noise makes the choice a softmax.
        const float luck = -noise * std::log(-std::log(network::uniform(random_)));
        chosen = std::max(chosen, {discs < random_moves ? luck : luck + score, column});
      }
      // The first moves have few positions, which would otherwise be learnt by heart.
      if (discs >= 9 || random_.below(1 << (9 - discs)) == 0) keep(node, scores);
      node = after(node, chosen.second);
    }
  }

  [[nodiscard]] int score_of(const Node<Bits64>& node) const {
    if (const auto score = immediate_score(kGrid, node)) return *score;
    return book_.score(book::Columns(kGrid, node.own, node.occupied)).value();
  }

  // A search spends most of its time on targets near the score.
  void keep(const Node<Bits64>& node, const Scores& scores) {
    constexpr std::array kOffsets{0, 0, 0, 0, 1, 1, 1, -1, -1, -2, 2, 3};
    const int target = std::ranges::max(scores).value() + kOffsets[random_.below(kOffsets.size())];
    if (depth_of(node.free, target) < LineOrdering::kLeastLearntDepth) return;
    Sample& sample = waiting_.emplace_back(Sample{node.own, node.occupied, target, {}});
    for (int column = 0; column < Grid::columns; ++column) {
      if (!scores[column]) continue;
      const int margin = *scores[column] - target;
      sample.costs[column] = margin + (margin >= 0 ? Sample::kFromBook : 1 - Sample::kFromBook);
    }
  }

  book::Book book_;
  Random& random_;
  std::vector<Sample> waiting_;
};

}  // namespace fourfall::drop
