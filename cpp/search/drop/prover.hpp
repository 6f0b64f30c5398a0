// The drop search itself: fail-soft null-window negamax. It answers one question, "does the mover
// score at least `target`?".
#pragma once

#include <cassert>
#include <optional>

#include "book/book.hpp"
#include "platform/cpu_dispatch.hpp"
#include "search/drop/children.hpp"
#include "search/drop/cost_ordering.hpp"
#include "search/drop/horizon.hpp"
#include "search/drop/line_ordering.hpp"
#include "search/drop/value_ordering.hpp"
#include "search/drop/workspace.hpp"
#include "search/exact_search.hpp"

namespace fourfall::drop {

template <class G, class Bucket>
class Prover {
 public:
  using Bits = typename G::Bits;
  using Address = typename Bucket::Address;

  Prover(Workspace<G, Bucket>& workspace, NodeCounter& counter, ProverOptions options)
      : geometry_(workspace.geometry),
        wide_(workspace.wide),
        ordering_(workspace.ordering),
        answered_replies_(workspace.answered_replies),
        reply_writer_(workspace.answered_replies),
        fold_from_(workspace.fold_from),
        table_from_(workspace.table_from),
        least_shared_(options.has_other_threads() ? workspace.share_from : kInfinity),
        watch_(options.watch),
        book_(options.book),
        book_from_(book_ != nullptr ? count_bits(geometry_.cells) - book_->index().depth()
                                    : kMaxGridBits),
        local_(workspace.local_tables.borrow()),
        table_(workspace.proofs, counter, kLeastKept),
        cost_ordering_(options.network),
        value_ordering_(options.line_network == nullptr ? options.value_network : nullptr),
        line_network_(options.line_network),
        beyond_history_(has_line_network() ? LineOrdering::kBeyondHistory : kBeyondHistory) {}

  // A lower bound if the score reaches `target`, else an upper bound; nothing if the counter ran
  // out.
  std::optional<int> test(const Node<Bits>& node, int target) {
    if (node.worst_score() >= target) return node.worst_score();
    if (node.best_score() < target) return node.best_score();
    const Bits key = key_of(node);
    const Question question{key, target, depth_of(node.free, target), false};
    share_from_ = std::max(least_shared_, std::min(question.depth - kSharedMoves, kAlwaysShared));
    return table_.ask(address_of(key), target, [&] { return descend(node, question); });
  }

  [[nodiscard]] bool has_line_network() const {
    return std::is_same_v<G, StandardGeometry> && line_network_ != nullptr;
  }

  // `LineOrdering::best_odds`, if there is a line network that has learnt such questions.
  [[nodiscard]] FOURFALL_NOINLINE std::optional<int> guess_odds(const Node<Bits>& node,
                                                                int target) const {
    if constexpr (std::is_same_v<G, StandardGeometry>) {
      if (line_network_ != nullptr &&
          depth_of(node.free, target) >= LineOrdering::kLeastLearntDepth)
        return LineOrdering::best_odds(*line_network_, node, target);
    }
    return std::nullopt;
  }

  // The move that `test` was searching when the counter ran out, if it had got to one.
  [[nodiscard]] Bits unfinished_move() const { return unfinished_move_; }

  // What the tables hold about the node's score.
  Range known_range(const Node<Bits>& node) {
    const Bits key = key_of(node);
    const Range shared = table_.look_up(address_of(key));
    const Range local = local_->bounds.range(key);
    return {std::max(shared.lower, local.lower), std::min(shared.upper, local.upper)};
  }

  // Stores a proven lower bound in the shared table, whatever its depth.
  void keep(const Node<Bits>& node, int lower) { table_.keep(address_of(key_of(node)), lower); }

  void restore(const Fact& fact) {
    if (fact.subject != Fact::Subject::kScore) Fact::refuse();
    const auto state = disc::convert_layout(
        wide_, geometry_, fact.checked_state(wide_, win_score(count_bits(geometry_.cells))));
    table_.restore(address_of(key_of(make_node(geometry_, state.own, state.occupied()))), fact);
    if (fact.side == Fact::Side::kAtMost)
      reply_writer_.note(geometry_, state.own, state.occupied());
  }

  [[nodiscard]] FOURFALL_INLINE std::optional<int> book_score(const Node<Bits>& node) const {
    if (node.free < book_from_) return std::nullopt;
    return book_->score(book::Columns(geometry_, node.own, node.occupied));
  }

  // A lower bound on the score of a node that is one disc beyond the book.
  [[nodiscard]] std::optional<int> book_floor(const Node<Bits>& node) const {
    if (book_ == nullptr || node.free != book_from_ - 1) return std::nullopt;
    return book_->floor_by_parents(book::Columns(geometry_, node.own, node.occupied));
  }

 private:
  // The least depths whose subtrees repay the pairing, the history and the network. Each is of use
  // only if a move succeeds, so it is worth less where the node is likely to fail.
  struct Depths {
    int pairing;  // no more than `network`, whose features need it
    int history;
    int network;
  };

  // On 128 bits the pairing takes twice as long, and with lines of four it seldom holds.
  static constexpr bool kPairsLess = std::is_same_v<Bits, Bits128> && G::kConnect == 4;
  static constexpr Depths kIfLikelyToSucceed{kPairsLess ? 9 : 0, 6, 11};
  static constexpr Depths kIfLikelyToFail{kPairsLess ? 15 : 0, 9, 15};

  // The first moves of a deep question give the threads enough to share. Marking the nodes below
  // them as busy would only send the marks from one core's cache to another's.
  static constexpr int kSharedMoves = 18;
  static constexpr int kAlwaysShared = 28;  // a depth

  // Most answers took fewer nodes than this. Finding a few of them again costs less than a table
  // that is large enough for all, and so slower to reach and to grow.
  static constexpr std::uint64_t kLeastKept = 32;

  // From this depth on, the history is that of quite other positions. It would now and then put a
  // poor move first, where that can cost more than the rest of a solve.
  static constexpr int kBeyondHistory = 43;

  // Added to the rating of a child that reached an easier target before.
  static constexpr int kOnceSucceeded = 250;

  // Added for each of a child's moves that has a proven answer.
  static constexpr int kAnsweredReply = 600;

  // Without the line network, so many of a node's moves must fail before the rest are expected to,
  // unless the node is likely to fail anyway.
  static constexpr int kTrustedMoves = 2;

  using MoveSet = unsigned;  // a bit for each child

  struct Question {
    Bits key;
    int target;
    int depth;
    bool likely_to_fail;  // Knuth and Moore's all-node

    [[nodiscard]] Depths least_depths() const {
      return likely_to_fail ? kIfLikelyToFail : kIfLikelyToSucceed;
    }

    // A node's first move usually succeeds, unless the node is likely to fail. If it does not, the
    // others seldom do.
    [[nodiscard]] Question for_child(Bits child_key, bool is_first) const {
      return {child_key, 1 - target, depth - 1, is_first && !likely_to_fail};
    }
  };

  [[nodiscard]] Bits key_of(const Node<Bits>& node) const {
    return discs_key(geometry_, node.own, node.occupied, node.free >= fold_from_);
  }

  // The discs alone identify a position, since their number tells who is to move. A folded key is
  // the true key of the position or of its mirror image, which has the same score.
  static Address address_of(Bits key) {
    if constexpr (std::is_same_v<typename Bucket::Key, Bits64>) {
      return Bucket::address_of(key);
    } else if constexpr (std::is_same_v<Bits, Bits64>) {
      return Bucket::address_of({key});
    } else {
      return Bucket::address_of({key.low, key.high});
    }
  }

  FOURFALL_INLINE int descend(const Node<Bits>& node, const Question& question) {
    if (node.free >= book_from_) [[unlikely]] {
      if (const auto score = book_score(node)) return *score;
    }
    const auto below = [&] { return CpuDispatch::call<&Prover::search>(*this, node, question); };
    if (question.depth < share_from_) return below();
    return table_.search_shared(address_of(question.key), question.target, below);
  }

  FOURFALL_INLINE int search(const Node<Bits>& node, const Question& question) {
    const std::uint64_t nodes_before = table_.nodes();
    if (!table_.enter_node()) return kAborted;
    assert(!immediate_score(geometry_, node));
    assert(node.worst_score() < question.target && question.target <= node.best_score());
    Children<G> children;
    children.generate(geometry_, node);
    if (children.answers_at_once(node, question.target)) return children.immediate_bound(node);

    int best = kAborted;
    if (question.depth == kHorizonDepth) {
      best = search_to_horizon<kHorizonDepth>(geometry_, ordering_, node, children, question.target,
                                              [this] { return table_.enter_node(); });
    } else {
      // The pairing bound is worked out while the children's buckets load.
      prefetch_children(node, children, question);
      if (!kPairsLess || question.depth >= question.least_depths().pairing) {
        if (const auto sure = children.pairing_reaching(geometry_, node, question.target))
          return *sure;
      }
      if (question.depth >= table_from_) table_.prefetch_for_store(address_of(question.key));
      best = search_children(node, children, question);
    }
    // The best of the safe moves bounds the node, since any other move loses sooner than they do.
    if (best != kAborted) record(node, question, best, nodes_before);
    return best;
  }

  FOURFALL_INLINE void prefetch_children(const Node<Bits>& node, Children<G>& children,
                                         const Question& question) const {
    children.find_keys(geometry_, node, node.free > fold_from_);
    if (question.depth > table_from_) {
      for (int i = 0; i < children.count; ++i) table_.prefetch(address_of(children.key[i]));
    } else {
      for (int i = 0; i < children.count; ++i) local_->bounds.prefetch(children.key[i]);
    }
    if (question.depth < AnsweredReplies<G>::kLeastDepth) return;
    for (int i = 0; i < children.count; ++i)
      answered_replies_.prefetch(geometry_, node.enemy(), node.occupied | children.move[i]);
  }

  FOURFALL_INLINE int search_children(const Node<Bits>& node, const Children<G>& children,
                                      const Question& question) {
    const int target = question.target;
    const Depths least = question.least_depths();
    const bool by_network = question.depth >= least.network;

    // The shared table's buckets are slow to come from memory, so the network rates every child
    // meanwhile, though the table may yet settle it. With 128 bits, that wastes more than it saves.
    const bool rates_early = std::is_same_v<Bits, Bits64> && by_network &&
                             question.depth > table_from_ && children.count > 1 &&
                             !by_lines(question.depth);
    MovePicker rated_early;
    if (rates_early) {
      for (int i = 0; i < children.count; ++i) rated_early.add_if(true, i, 0);
      rate(node, children, question, true, rated_early);
    }
    MovePicker picker;
    int best = consult_tables(children, question, picker);
    if (best >= target || picker.empty()) return best;

    const bool has_history =
        question.depth >= least.history && question.depth < beyond_history_ && children.count > 1;
    typename MoveHistory<Bits>::Rows history{};
    if (has_history) history = local_->history.rows_of(geometry_, node);
    MoveSet unlikely = 0;
    if (picker.size() > 1) {
      if (rates_early) {
        picker.add_ratings([&](int i) { return rated_early.rating_at(i); });
      } else {
        unlikely = rate(node, children, question, by_network, picker);
      }
      if (has_history) picker.add_ratings([&](int i) { return history.rating(children.move[i]); });
      rate_if_deep(node, children, question, picker);
    }
    for (int failures = children.count - picker.size(); !picker.empty(); ++failures) {
      const int i = question.depth > share_from_
                        ? take_among_threads(children, question, failures, unlikely, picker)
                        : picker.take_best();
      const int reply =
          descend(children.node_at(node, i), question.for_child(children.key[i], failures == 0));
      if (reply == kAborted) {
        unfinished_move_ = children.move[i];  // the root is the last to unwind
        return kAborted;
      }
      best = std::max(best, -reply);
      if (best < target) continue;
      if (children.count > 1) killers_.remember(node, children.move[i]);
      if (has_history) history.reward(children.move[i], node.safe_moves);
      break;
    }
    return best;
  }

  // If another thread's move succeeds, the node's other moves are needless, so this thread helps
  // with it. If that move is expected to fail, this thread goes on to the next.
  FOURFALL_INLINE int take_among_threads(const Children<G>& children, const Question& question,
                                         int failures, MoveSet unlikely, MovePicker& picker) const {
    if (!by_lines(question.depth) && failures >= (question.likely_to_fail ? 1 : kTrustedMoves))
      unlikely = children.all();
    return picker.take_best_or_defer([&](int i) {
      return (unlikely >> i & 1U) != 0 && table_.is_busy(address_of(children.key[i]));
    });
  }

  // Looks every child up before searching any, since one may already reach the target. Returns the
  // best value among the children that the tables settle, and lists the others.
  FOURFALL_INLINE int consult_tables(const Children<G>& children, const Question& question,
                                     MovePicker& picker) const {
    int settled = -kInfinity;
    for (int i = 0; i < children.count; ++i) {
      const Range child = question.depth > table_from_ ? table_.range(address_of(children.key[i]))
                                                       : local_->bounds.range(children.key[i]);
      if (-child.upper >= question.target) return -child.upper;
      const bool open = -child.lower >= question.target;
      settled = std::max(settled, open ? -kInfinity : -child.lower);
      picker.add_if(open, i, child.upper == kInfinity ? 0 : kOnceSucceeded);
    }
    return settled;
  }

  // Returns the moves that the line network expects to fail, where it rates them.
  FOURFALL_INLINE MoveSet rate(const Node<Bits>& node, const Children<G>& children,
                               const Question& question, bool by_network,
                               MovePicker& picker) const {
    if (by_network)
      return CpuDispatch::call<&Prover::rate_by_network>(*this, node, children, question, picker);
    picker.add_ratings([&](int i) { return ordering_.rate_quickly(node, children, i); });
    return 0;
  }

  FOURFALL_INLINE void rate_if_deep(const Node<Bits>& node, const Children<G>& children,
                                    const Question& question, MovePicker& picker) {
    if (question.depth >= AnsweredReplies<G>::kLeastDepth) {
      picker.add_ratings([&](int i) {
        return kAnsweredReply *
               answered_replies_.count(geometry_, node.enemy(), node.occupied | children.move[i]);
      });
    }
    if (cost_ordering_.repays(question.depth)) {
      picker.add_ratings([&](int i) {
        return cost_ordering_.rate(geometry_, children.node_at(node, i), question.target);
      });
    }
    if (value_ordering_.repays(question.depth)) {
      picker.add_ratings([&](int i) {
        return value_ordering_.rate(geometry_, children.node_at(node, i), question.depth);
      });
    }
  }

  [[nodiscard]] bool by_lines(int depth) const {
    return depth >= LineOrdering::kLeastDepth && has_line_network();
  }

  // Called through CpuDispatch as a function of its own, so that the features leave the stack
  // before the search goes deeper.
  FOURFALL_INLINE MoveSet rate_by_network(const Node<Bits>& node, const Children<G>& children,
                                          const Question& question, MovePicker& picker) const {
    Features<G> features;
    features.find(geometry_, node, children, killers_);
    const int stance = stance_of(node.free, question.target);
    const auto small = [&](int i) {
      return ordering_.rate(features, children, i, stance, question.depth);
    };
    if constexpr (std::is_same_v<G, StandardGeometry>) {
      if (by_lines(question.depth)) {
        // The small network still has a say, as it knows which moves have lately worked.
        const bool with_small = question.depth < LineOrdering::kBeyondSmallNetwork;
        const LineOrdering lines(*line_network_, node, question.target);
        MoveSet unlikely = 0;
        picker.add_ratings([&](int i) FOURFALL_INLINE_LAMBDA {
          const LineOrdering::Guess guess = lines.guess(children, features, i);
          unlikely |= (guess[network::kOddsOfSuccess] < 0 ? 1U : 0U) << i;
          return LineOrdering::rating_of(guess) + (with_small ? small(i) / 2 : 0);
        });
        return unlikely;
      }
    }
    picker.add_ratings(small);
    return 0;
  }

  FOURFALL_INLINE void record(const Node<Bits>& node, const Question& question, int value,
                              std::uint64_t nodes_before) {
    if (question.depth >= AnsweredReplies<G>::kLeastNotedDepth && value < question.target)
      reply_writer_.note(geometry_, node.own, node.occupied);
    if (question.depth < table_from_)
      return local_->bounds.record(question.key, question.target, value);
    table_.record(address_of(question.key), question.target, value, nodes_before);
    if (watch_ != nullptr) offer_fact(node, question.target, value, table_.nodes() - nodes_before);
  }

  FOURFALL_NOINLINE void offer_fact(const Node<Bits>& node, int target, int value,
                                    std::uint64_t cost) const {
    if (!watch_->wants(cost)) return;
    const auto widened = [&](Bits discs) { return widen_layout(geometry_, wide_, discs); };
    watch_->add(Fact::of({{}, widened(node.own), widened(node.enemy())}, Fact::Subject::kScore,
                         target, value, cost));
  }

  G geometry_;
  const AnyGeometry& wide_;
  const Ordering<G>& ordering_;
  const AnsweredReplies<G>& answered_replies_;
  typename AnsweredReplies<G>::Writer reply_writer_;
  int fold_from_;
  int table_from_;
  int least_shared_;
  int share_from_ = kInfinity;  // for the present question
  Watch* watch_;
  const book::Book* book_;
  int book_from_;  // free cells
  typename LocalTablePool<Bits>::Loan local_;
  TableAccess<Bucket> table_;
  Bits unfinished_move_{};
  KillerMoves<Bits> killers_;
  CostOrdering<Bits> cost_ordering_;
  ValueOrdering<Bits> value_ordering_;
  const network::LineNetwork* line_network_;
  int beyond_history_;  // a depth
};

}  // namespace fourfall::drop
