// The root of the drop search: it turns the prover's yes-or-no answers into a score and a best
// move.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "search/drop/prover.hpp"

namespace fourfall::drop {

template <class G, class Bucket>
class Root {
 public:
  using Bits = typename G::Bits;

  // The game must not be over.
  Root(Workspace<G, Bucket>& workspace, NodeCounter& counter, ProverOptions options, Bits own,
       Bits occupied)
      : geometry_(workspace.geometry),
        counter_(counter),
        role_(options.role),
        prover_(workspace, counter, options),
        node_(make_node(geometry_, own, occupied)),
        range_(static_range(node_)) {}

  [[nodiscard]] Range range() const { return range_; }
  [[nodiscard]] int free() const { return node_.free; }

  // Narrows the range to one score, or with `weak` to one result, and returns whether the counter
  // allowed that. It steps from the likeliest score, or from zero, where the result is decided.
  bool solve(bool weak, bool among_neighbours, Watch* watch) {
    // Threads that take different tests get in each other's way less than those that share one.
    const bool goes_ahead = role_ == ThreadRole::kHelper && seeks_score_first(weak);
    if (const auto second = goes_ahead ? second_target() : std::nullopt) {
      if (!test(*second)) return false;
    } else {
      probe_quick_endings(weak, among_neighbours);
    }
    // A floor from the book is often the score, which one test then shows.
    const bool at_floor = !weak && !range_.exact() && prover_.book_floor(node_) == range_.lower;
    if (at_floor && !test(range_.lower + 1)) return false;
    const int first = seeks_score_first(weak) ? first_target() : 1;
    while (!settled(weak)) {
      if (watch != nullptr) report(*watch);
      if (!test(std::clamp(first, range_.lower + 1, range_.upper))) return false;
    }
    return true;
  }

  // Answers `Request::at_least`.
  Evaluation answer(int target) {
    Evaluation found;
    if (is_open(target) && !test(target)) {
      if (const Bits move = prover_.unfinished_move()) found.action = column_of(geometry_, move);
    } else if (range_.upper < target) {
      found.score = range_.upper;
    } else if (found.action = any_column(range_.lower); found.action) {
      found.score = range_.lower;
    }
    return found;
  }

  // What is proven of the score already, without any search.
  Range known_range() {
    if (range_.exact()) return range_;
    const Range stored = prover_.known_range(node_);
    return {std::max(range_.lower, stored.lower), std::min(range_.upper, stored.upper)};
  }

  // Puts a proven win in the shared table, so that the move which allowed it is never advised. The
  // search itself keeps quick wins only in a local table, which soon forgets them.
  void keep_win() {
    if (range_.lower > 0 && !static_range(node_).exact()) prover_.keep(node_, range_.lower);
  }

  // The column nearest the centre that scores at least `score`. That must be proven to be within
  // reach, so the last candidate needs no search once the others have failed.
  std::optional<int> preferred_column(int score) {
    const auto candidates = candidate_columns(score);
    for (const int column : candidates) {
      if (column == candidates.back()) return column;
      const auto reaches = column_reaches(column, score);
      if (!reaches) return std::nullopt;
      if (*reaches) return column;
    }
    return std::nullopt;
  }

  // Every such column.
  std::optional<std::vector<int>> all_columns(int score) {
    const auto candidates = candidate_columns(score);
    std::vector<int> columns;
    for (const int column : candidates) {
      if (column == candidates.back() && columns.empty()) return std::vector{column};
      const auto reaches = column_reaches(column, score);
      if (!reaches) return std::nullopt;
      if (*reaches) columns.push_back(column);
    }
    return columns;
  }

  // Any such column. The table usually knows one, so all are tried briefly before any at length.
  std::optional<int> any_column(int score) {
    for (std::uint64_t effort = 16;; effort *= 8) {
      for (const int column : sensible_columns()) {
        counter_.cap(effort);
        const bool reaches = column_reaches(column, score).value_or(false);
        counter_.cap();
        if (reaches) return column;
      }
      if (counter_.exhausted()) return std::nullopt;
    }
  }

 private:
  // Exact for every node that the prover must not be given, and for those in the book.
  [[nodiscard]] Range static_range(const Node<Bits>& node) const {
    if (const auto score = immediate_score(geometry_, node)) return {*score, *score};
    if (const auto score = prover_.book_score(node)) return {*score, *score};
    const int worst = node.worst_score();
    return {std::max(prover_.book_floor(node).value_or(worst), worst), node.best_score()};
  }

  [[nodiscard]] bool settled(bool weak) const {
    return range_.exact() || (weak && (range_.lower > 0 || range_.upper < 0));
  }

  // Under a limit, the result comes first, as there may be no time for the score.
  [[nodiscard]] bool seeks_score_first(bool weak) const {
    return !weak && !range_.exact() && counter_.budget().limit.unlimited();
  }

  [[nodiscard]] bool is_open(int target) const {
    return range_.lower < target && target <= range_.upper;
  }

  // Each test on the way from zero to the score costs a good part of the last, so the line network
  // skips those whose answer it expects. A very deep question is left to the steps, since what
  // they prove saves as much as they cost.
  [[nodiscard]] int first_target() const {
    constexpr int kLikely = network::kOne / network::kDoublingsPerOutput;  // odds of two to one
    constexpr int kGreatestDepth = 29;
    const auto odds = [&](int target) {
      return prover_.guess_odds(node_, target).value_or(kLikely);
    };
    int target = std::clamp(1, range_.lower + 1, range_.upper);
    while (target > 0 && target < range_.upper && odds(target + 1) > kLikely) ++target;
    while (target <= 1 && target > range_.lower + 1 && odds(target - 1) < kLikely) --target;
    return depth_of(node_.free, target) <= kGreatestDepth ? target : 1;
  }

  // The test after the first, if the line network expects those two to fix the score.
  [[nodiscard]] std::optional<int> second_target() const {
    const int first = first_target();
    const auto odds = is_open(first) ? prover_.guess_odds(node_, first) : std::nullopt;
    if (!odds) return std::nullopt;
    const int second = *odds > 0 ? first + 1 : first - 1;
    const auto next_odds = is_open(second) ? prover_.guess_odds(node_, second) : std::nullopt;
    return next_odds && (*next_odds > 0) != (*odds > 0) ? std::optional(second) : std::nullopt;
  }

  void report(Watch& watch) {
    watch.narrow(result_of_sign(range_.lower), result_of_sign(range_.upper),
                 range_.lower >= 0 ? any_column(range_.lower) : std::nullopt);
  }

  bool test(int target) {
    const auto value = prover_.test(node_, target);
    if (value) (*value >= target ? range_.lower : range_.upper) = *value;
    check_consistent(range_);
    return value.has_value();
  }

  // A quick win is far cheaper to prove by asking for it than by asking for any win. So first look
  // ever deeper for one on either side, for a small part of what a full solve is likely to cost.
  void probe_quick_endings(bool weak, bool among_neighbours) {
    constexpr int kLeastFree = 20;
    if (node_.free < kLeastFree) return;
    int effort = std::min(7 + ((node_.free - kLeastFree) / 2), 17) - (among_neighbours ? 4 : 0);
    // `first_target` will find all but the quickest endings, which the line network has not learnt.
    if (seeks_score_first(weak) && prover_.has_line_network()) effort = std::min(effort, 12);
    counter_.cap(std::uint64_t{1} << effort);
    for (int score = node_.best_score() - 1; score > 1 && !settled(weak); score -= 2) {
      if (is_open(score) && !test(score)) break;
      if (is_open(1 - score) && !test(1 - score)) break;
    }
    counter_.cap();
  }

  // From the centre outwards: the wins if there are any, else the safe moves, else every move.
  // The columns that this leaves out win later or lose sooner, so none of them is among the best.
  [[nodiscard]] std::vector<int> sensible_columns() const {
    Bits drops = winning_drops(geometry_, node_);
    if (!drops) drops = node_.safe_moves;
    if (!drops) drops = landing_cells(geometry_, node_.occupied);
    std::vector<int> columns;
    for (int distance = 0; distance <= geometry_.columns; ++distance) {
      for (Bits rest = drops; rest; rest = without_lowest(rest)) {
        const int column = column_of(geometry_, rest);
        if (distance_from_centre(geometry_.columns, column) == distance) columns.push_back(column);
      }
    }
    return columns;
  }

  // The sensible columns that may reach `score`, as far as is known without a search. At the book's
  // last move, the children's floors rule out many.
  [[nodiscard]] std::vector<int> candidate_columns(int score) const {
    std::vector<int> columns = sensible_columns();
    if (winning_drops(geometry_, node_)) return columns;
    std::erase_if(columns, [&](int column) { return -static_range(after(column)).lower < score; });
    return columns;
  }

  [[nodiscard]] Node<Bits> after(int column) const {
    const Bits drop = landing_cells(geometry_, node_.occupied) & column_cells(geometry_, column);
    return make_node(geometry_, node_.enemy(), node_.occupied | drop);
  }

  std::optional<bool> column_reaches(int column, int score) {
    if (winning_drops(geometry_, node_)) return true;
    const Node<Bits> child = after(column);
    const Range known = static_range(child);
    const auto reply = known.exact() ? known.lower : prover_.test(child, 1 - score);
    return reply ? std::optional(-*reply >= score) : std::nullopt;
  }

  const G& geometry_;
  NodeCounter& counter_;
  ThreadRole role_;
  Prover<G, Bucket> prover_;
  Node<Bits> node_;
  Range range_;
};

}  // namespace fourfall::drop
