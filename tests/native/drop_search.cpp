// The drop search against plain minimax, on positions that are small enough for minimax but that
// still go through the shared table and the sharing of work.
#include <thread>

#include "checks.hpp"
#include "plain.hpp"
#include "search/drop/root.hpp"

namespace fourfall::checks {
namespace {

// What the threads did with the table, to show that the check reaches it.
struct TableUse {
  std::atomic<int> hits{0};
  std::atomic<int> stores_while_shared{0};
  std::function<bool(Bits64 hash)> is_busy;
  bool broken = false;  // then each lower bound that is read is one too high
};
TableUse* table_use = nullptr;

template <class Bucket>
struct WatchedBucket : Bucket {
  using Address = typename Bucket::Address;

  [[nodiscard]] TableEntry find(const Address& address) const {
    TableEntry entry = Bucket::find(address);
    table_use->hits += entry.word != 0 ? 1 : 0;
    // Crossed bounds would trip an assertion, and the point here is that minimax notices.
    if (table_use->broken && entry.lower_code() != 0)
      entry = TableEntry::of(entry.lower_code() + 1, 0, 1);
    return entry;
  }

  void store(const Address& address, TableEntry entry) {
    table_use->stores_while_shared += table_use->is_busy(address.hash()) ? 1 : 0;
    Bucket::store(address, entry);
  }
};

template <class Bits>
Bits any_bit(Bits bits, Random& random) {
  for (int skip = random.below(count_bits(bits)); skip > 0; --skip) bits = without_lowest(bits);
  return lowest_bit(bits);
}

// Random positions with this many empty cells, in which the search has something to do.
std::vector<std::pair<disc::AnyState, int>> scored_positions(const Variant& variant, int free) {
  const disc::AnyRules rules(variant);
  PlainScores plain(variant);
  Random random(8, 0);
  std::vector<std::pair<disc::AnyState, int>> positions;
  while (positions.size() < 6) {
    disc::AnyState state = disc::start_state(variant);
    auto node = drop::make_node(rules.geometry, state.own, state.occupied());
    const auto quiet_moves = [&] { return node.safe_moves & ~node.own_threats; };
    while (node.free > free && quiet_moves()) {
      const Bits128 move = any_bit(quiet_moves(), random);
      state =
          rules.after(state, {disc::Kind::kDrop, static_cast<std::uint8_t>(lowest_index(move))});
      node = drop::make_node(rules.geometry, state.own, state.occupied());
    }
    if (node.free == free && !drop::immediate_score(rules.geometry, node))
      positions.emplace_back(state, plain.score(state));
  }
  // Their descendants come too, so that bounds from one question are used for others.
  int count = 0;
  for (const auto& [state, score] : plain.all()) {
    if (count_bits(rules.geometry.cells & ~state.occupied()) >= free - 4 && ++count % 5 == 0)
      positions.emplace_back(state, score);
  }
  return positions;
}

// Solves each position on three threads at once. Returns whether all got every score right.
template <class G, class Bucket>
bool agrees(const Variant& variant, const std::vector<std::pair<disc::AnyState, int>>& positions,
            TableUse& use) {
  drop::Workspace<G, WatchedBucket<Bucket>> workspace(variant.shape,
                                                      variant.traits.mirror_symmetric, 512 << 10);
  workspace.table_from = drop::kHorizonDepth;
  workspace.share_from = 6;
  use.is_busy = [&](Bits64 hash) { return workspace.proofs.busy.is_busy(hash); };
  table_use = &use;
  std::atomic<bool> right{true};
  const auto solve_all = [&] {
    Budget budget({}, never_stopped);
    NodeCounter counter(budget);
    counter.poll_every(4);  // so that threads soon notice each other's answers
    for (const auto& [wide, score] : positions) {
      const auto state = disc::convert_layout(AnyGeometry(variant.shape), workspace.geometry, wide);
      drop::Root<G, WatchedBucket<Bucket>> root(workspace, counter, {.role = ThreadRole::kLeader},
                                                state.own, state.occupied());
      try {
        if (!root.solve(false, false, nullptr) || root.range().lower != score) right = false;
      } catch (const std::logic_error&) {
        right = false;
      }
      if (!right) return;
    }
  };
  std::array threads{std::thread(solve_all), std::thread(solve_all), std::thread(solve_all)};
  for (std::thread& thread : threads) thread.join();
  return right;
}

template <class G, class Bucket>
int check_against_minimax(const std::string& name, int free) {
  const Variant variant = Variant::parse(name);
  const auto positions = scored_positions(variant, free);
  TableUse sound;
  TableUse broken{.broken = true};
  return report("drop search in " + name, agrees<G, Bucket>(variant, positions, sound) &&
                                              sound.hits > 100 && sound.stores_while_shared > 100) +
         report("a broken table bound is caught in " + name,
                !agrees<G, Bucket>(variant, positions, broken));
}

// A helper that takes another test first, which its nodes show, still finds the score.
bool helpers_go_ahead() {
  const StandardGeometry grid(Shape{});
  const auto network = random_line_network();
  Random random(9, 0);
  int gone_ahead = 0;
  for (int trial = 0; trial < 300; ++trial) {
    auto node = drop::make_node(grid, Bits64{0}, Bits64{0});
    while (node.free > 21 + (trial % 2) && !drop::immediate_score(grid, node)) {
      const Bits64 move = node.safe_moves & column_cells(grid, random.below(grid.columns));
      if (move != 0) node = drop::make_node(grid, node.enemy(), node.occupied | move);
    }
    const auto solve = [&](ProverOptions options) {
      drop::Workspace<StandardGeometry, PackedBucket> workspace(Shape{}, true, 512 << 10);
      Budget budget({}, never_stopped);
      NodeCounter counter(budget);
      drop::Root<StandardGeometry, PackedBucket> root(workspace, counter, options, node.own,
                                                      node.occupied);
      root.solve(false, false, nullptr);
      return std::pair(root.range().lower, counter.nodes());
    };
    const auto [score, nodes] = solve({.role = ThreadRole::kHelper, .line_network = network.get()});
    if (score != solve({}).first) return false;
    if (nodes != solve({.role = ThreadRole::kLeader, .line_network = network.get()}).second)
      ++gone_ahead;
  }
  return gone_ahead > 0;
}

// A thread passes over a move that another has taken if, and only if, the line network expects the
// move to fail.
bool threads_spread_by_the_odds() {
  const StandardGeometry grid(Shape{});
  const auto network = random_line_network();
  Random random(11, 0);
  std::array<int, 2> trials_by_expectation{};
  for (int trial = 0; trial < 100; ++trial) {
    auto node = drop::make_node(grid, Bits64{0}, Bits64{0});
    for (int discs = 0; discs < 3 + (trial % 2); ++discs)
      node = drop::make_node(grid, node.enemy(), node.occupied | any_bit(node.safe_moves, random));
    const int target = random.below(11) - 5;
    const auto first_move = [&](Bits64 taken) {
      drop::Workspace<StandardGeometry, PackedBucket> workspace(Shape{}, false, 512 << 10);
      const Bits64 key = discs_key(grid, node.enemy(), node.occupied | taken, false);
      const BusyMark mark(workspace.proofs.busy, PackedBucket::address_of(key).hash());
      Budget budget({.nodes = 1}, never_stopped);
      NodeCounter counter(budget);
      drop::Prover<StandardGeometry, PackedBucket> prover(
          workspace, counter, {.role = ThreadRole::kHelper, .line_network = network.get()});
      prover.test(node, target);
      return prover.unfinished_move();
    };
    const Bits64 best = first_move(0);
    if (best == 0) continue;  // the node was answered at once
    const auto [children, features] = drop::DescribedChildren(node, target);
    const int index = count_bits(node.safe_moves & (best - 1));
    const auto guess = drop::LineOrdering(*network, node, target).guess(children, features, index);
    const bool fails = guess[network::kOddsOfSuccess] < 0;
    if ((first_move(best) != best) != fails) return false;
    ++trials_by_expectation[fails ? 1 : 0];
  }
  return std::ranges::min(trials_by_expectation) > 0;
}

// Answers each move of a random position in turn, with any move. The count must follow, as it does
// while the notes are too few to push one another out.
template <class G>
bool counts_answered_replies(const std::string& name) {
  using Bits = typename G::Bits;
  const Variant variant = Variant::parse(name);
  const G grid(variant.shape);
  const auto start =
      disc::convert_layout(AnyGeometry(variant.shape), grid, disc::start_state(variant));
  Random random(10, 0);
  const auto any_drop = [&](Bits occupied) {
    return any_bit(landing_cells(grid, occupied), random);
  };
  Bits own = start.own;
  Bits occupied = start.occupied();
  for (int free = variant.shape.cell_count(); free >= 2; --free) {
    drop::AnsweredReplies<G> answered;
    int count = 0;
    for (Bits replies = landing_cells(grid, occupied); replies; replies = without_lowest(replies)) {
      if (answered.count(grid, own, occupied) != count++) return false;
      const Bits reply = lowest_bit(replies);
      typename drop::AnsweredReplies<G>::Writer writer(answered);
      for (int answer = 0; answer < 2; ++answer)
        writer.note(grid, own | reply, occupied | reply | any_drop(occupied | reply));
    }
    if (answered.count(grid, own, occupied) != count) return false;
    own = own ^ occupied;
    occupied |= any_drop(occupied);
  }
  return true;
}

// Notes that the table's growth moves a bucket. Each holds few entries, so it soon grows.
struct MovedBucket : WideBucket<1> {
  static inline std::atomic<bool> has_moved{false};

  template <class Receiver>
  void drain(std::uint64_t index, std::uint64_t count, Receiver receive) {
    has_moved = true;
    WideBucket<1>::drain(index, count, receive);
  }
};

// The table grows in the midst of three threads' search. Stores from outside it bring that near.
// With `stops`, they are stopped as soon as it begins, and then search again.
bool growth_keeps_the_score(bool stops) {
  using Grid = Geometry<Bits64, 4>;
  MovedBucket::has_moved = false;
  drop::Workspace<Grid, MovedBucket> workspace({7, 4}, true, 8 << 20);
  workspace.proofs.table.count_stores(
      ((2 << 20) / sizeof(MovedBucket) * MovedBucket::kEntries / 2) - 300);
  std::atomic<int> draws{0};
  const auto range_until = [&](const std::atomic<bool>& stopped) {
    Budget budget({}, stopped);
    NodeCounter counter(budget);
    drop::Root<Grid, MovedBucket> root(workspace, counter, {.role = ThreadRole::kLeader}, 0, 0);
    root.solve(false, false, nullptr);
    return root.range();
  };
  std::atomic<int> unfinished{0};
  const auto solve = [&] {
    if (stops && !range_until(MovedBucket::has_moved).exact()) ++unfinished;
    const Range range = range_until(never_stopped);
    draws += range.lower == 0 && range.exact() ? 1 : 0;
  };
  std::array threads{std::thread(solve), std::thread(solve), std::thread(solve)};
  for (std::thread& thread : threads) thread.join();
  return draws == 3 && MovedBucket::has_moved && (unfinished > 0) == stops;
}

}  // namespace

int check_drop_search() {
  return report("helpers that go ahead", helpers_go_ahead()) +
         report("threads spread by the odds", threads_spread_by_the_odds()) +
         report("7x4 stays a draw as the table grows", growth_keeps_the_score(false)) +
         report("and after a stop as it grows", growth_keeps_the_score(true)) +
         report("answered replies are counted",
                counts_answered_replies<StandardGeometry>("classic") &&
                    counts_answered_replies<Geometry<Bits64>>("five:size=6x5") &&
                    counts_answered_replies<AnyGeometry>("classic:size=16x4")) +
         check_against_minimax<StandardGeometry, PackedBucket>("classic", 16) +
         check_against_minimax<Geometry<Bits64>, PackedBucket>("five:size=5x4,connect=4,strips=xo",
                                                               14) +
         check_against_minimax<AnyGeometry, WideBucket<2>>("five:size=7x7,connect=4,strips=oo",
                                                           15) +
         check_against_minimax<AnyGeometry, WideBucket<2>>("classic:size=9x7", 15);
}

}  // namespace fourfall::checks
