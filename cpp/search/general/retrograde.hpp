// Solves every position that can be reached from a root, which is how a draw by endless play is
// proven: once the set is closed, whatever is neither won nor lost is drawn.
#pragma once

#include <cstdlib>

#include "games/disc/hints.hpp"
#include "search/evaluation.hpp"
#include "search/general/position_set.hpp"

namespace fourfall::general {

enum class Progress : std::uint8_t { kSolved, kPaused, kFailed };

template <disc::GameRules R>
class Retrograde {
 public:
  using Bits = typename R::Bits;
  using State = disc::State<Bits>;

  explicit Retrograde(std::size_t memory_bytes)
      : memory_bytes_(memory_bytes),
        capacity_(static_cast<std::uint32_t>(
            std::min<std::size_t>(memory_bytes / kLeastBytesEach, 1U << 30U))),
        edge_capacity_(static_cast<std::uint32_t>(
            std::min<std::size_t>(memory_bytes / sizeof(Edge), UINT32_MAX))),
        positions_(capacity_),
        values_(capacity_),
        edge_ends_(capacity_),
        unresolved_(capacity_),
        edges_(edge_capacity_) {}

  [[nodiscard]] bool holds_solutions() const { return solved_ > 0; }

  [[nodiscard]] std::optional<Evaluation> lookup(const GameTree<R>& tree,
                                                 const State& state) const {
    const auto number = positions_.find(tree.key_of(state));
    if (!number || *number >= solved_) return std::nullopt;
    return Evaluation::proven(result_of_sign(values_[*number]), std::abs(values_[*number]));
  }

  // Expands up to `quota` more positions. Call it again with the same tree and root while it says
  // kPaused. After kFailed, which means that memory or the counter ran out, the object must be
  // discarded.
  Progress extend(const GameTree<R>& tree, const State& root, std::uint64_t quota,
                  NodeCounter& counter) {
    // Bookkeeping counts as no nodes, but must still notice a stop.
    const auto interrupted = [&, steps = 0U]() mutable {
      return ++steps % 65536 == 0 && counter.exhausted();
    };
    if (!has_room() || !positions_.make_room(1, interrupted)) return Progress::kFailed;
    positions_.insert(tree.key_of(root));
    for (; expanded_ < positions_.size(); ++expanded_) {
      if (quota-- == 0) return Progress::kPaused;
      if (!counter.step() || !has_room() || !positions_.make_room(disc::kMaxMoves, interrupted))
        return Progress::kFailed;
      expand(tree, expanded_);
    }
    return resolve(interrupted) ? Progress::kSolved : Progress::kFailed;
  }

 private:
  // A position's number, doubled, plus one if the turn passes on the way there.
  using Edge = std::uint32_t;
  // Moves that end the game, by their result for the player who makes them.
  static constexpr Edge kToLoss = UINT32_MAX;
  static constexpr Edge kToDraw = UINT32_MAX - 1;
  static constexpr Edge kToWin = UINT32_MAX - 2;
  static constexpr std::size_t kBytesBeside = 3 * sizeof(std::uint32_t);
  static constexpr std::size_t kLeastBytesEach =
      sizeof(Key<Bits>) + kBytesBeside + (3 * sizeof(Edge));

  [[nodiscard]] bool has_room() const {
    const std::size_t used =
        positions_.bytes_used() + (positions_.size() * kBytesBeside) + (most_edges_ * sizeof(Edge));
    return used < memory_bytes_ && positions_.can_hold(disc::kMaxMoves) &&
           edge_capacity_ - edge_count_ >= disc::kMaxMoves;
  }

  // A position that is won at once needs no children, which leaves most positions out.
  void expand(const GameTree<R>& tree, std::uint32_t number) {
    const State state = tree.state_of(positions_.key_at(number));
    assert(tree.key_of(state) == positions_.key_at(number));
    if (disc::call_quick_win(tree.rules, state) == 1) {
      values_[number] = 1;
    } else {
      tree.rules.moves(state).for_each([&](disc::Move move) {
        edges_[edge_count_++] = edge_to(tree, tree.play(state, move), state.mover);
      });
    }
    edge_ends_[number] = edge_count_;
    most_edges_ = std::max(most_edges_, edge_count_);
  }

  Edge edge_to(const GameTree<R>& tree, const State& child, int mover) {
    if (child.status == disc::Status::kDrawn) return kToDraw;
    if (const auto winner = child.winner()) return winner == mover ? kToWin : kToLoss;
    return (positions_.insert(tree.key_of(child)) * 2) + (child.mover != mover ? 1 : 0);
  }

  // Values are +d for a win in d moves, -d for a loss in d, and 0 for all else. Round d finds the
  // positions at distance d from those that are nearer, so every distance is the best one.
  template <class Interrupted>
  bool resolve(Interrupted interrupted) {
    std::uint32_t open = 0;
    for (std::uint32_t number = solved_; number < expanded_; ++number) {
      if (interrupted()) return false;
      if (values_[number] == 0) unresolved_[open++] = number;
    }
    for (int distance = 1; distance <= longest_ + 1; ++distance) {
      std::uint32_t still_open = 0;
      for (std::uint32_t i = 0; i < open; ++i) {
        if (interrupted()) return false;
        const std::uint32_t number = unresolved_[i];
        values_[number] = value_within(number, distance);
        if (values_[number] == 0) unresolved_[still_open++] = number;
      }
      if (still_open < open) longest_ = std::max(longest_, distance);
      open = still_open;
    }
    solved_ = expanded_;
    edge_count_ = 0;
    return true;
  }

  [[nodiscard]] int value_within(std::uint32_t number, int distance) const {
    const std::uint32_t first = number == solved_ ? 0 : edge_ends_[number - 1];
    bool all_lose = first < edge_ends_[number];  // no move at all is a draw
    for (std::uint32_t index = first; index < edge_ends_[number]; ++index) {
      const Edge edge = edges_[index];
      if (edge == kToWin) return distance;  // in the first round, so the distance is 1
      if (edge == kToLoss) continue;
      const int child = edge == kToDraw ? 0 : values_[edge / 2];
      if (child == 0 || std::abs(child) >= distance) {
        all_lose = false;
      } else if ((child > 0) == (edge % 2 == 0)) {
        return distance;
      }
    }
    return all_lose ? -distance : 0;
  }

  std::size_t memory_bytes_;
  std::uint32_t capacity_;
  std::uint32_t edge_capacity_;
  PositionSet<Bits> positions_;
  PagedArray<int> values_;
  PagedArray<std::uint32_t> edge_ends_;
  PagedArray<std::uint32_t> unresolved_;
  PagedArray<Edge> edges_;  // only of the positions that are not yet solved
  std::uint32_t edge_count_ = 0;
  std::uint32_t most_edges_ = 0;
  std::uint32_t expanded_ = 0;
  std::uint32_t solved_ = 0;  // positions below this number have their final values
  int longest_ = 1;
};

}  // namespace fourfall::general
