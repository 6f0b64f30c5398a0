// Answers one question, "does the mover score at least `target`?", by fail-soft null-window search.
#pragma once

#include <array>
#include <optional>

#include "search/drop/children.hpp"
#include "search/drop/ordering.hpp"
#include "search/ledger.hpp"

namespace fourfall::drop {

// Everything that the threads solving one variant share.
template <class G, class Bucket>
struct Workspace {
  Workspace(Shape shape, bool mirror_symmetric, std::size_t table_bytes,
            const Weights& weights = kWeights)
      : proofs(table_bytes),
        geometry(shape),
        ordering(geometry, weights),
        fold_from(mirror_symmetric ? shape.cell_count() / 2 : kMaxGridBits) {}

  SharedProofs<Bucket> proofs;
  G geometry;
  Ordering<G> ordering;
  int fold_from;  // with fewer free cells, meeting a mirror image is too rare to pay for
};

template <class G, class Bucket>
class Prover {
 public:
  using Bits = typename G::Bits;
  using Address = typename Bucket::Address;

  Prover(Workspace<G, Bucket>& workspace, Meter& meter, bool shared)
      : geometry_(workspace.geometry),
        ordering_(workspace.ordering),
        fold_from_(workspace.fold_from),
        share_from_(shared ? kShareFrom : kMaxGridBits),
        ledger_(workspace.proofs, meter) {}

  // A lower bound if the score reaches `target`, else an upper bound; nothing if the meter ran out.
  std::optional<int> test(const Node<Bits>& node, int target) {
    if (node.worst_score() >= target) return node.worst_score();
    if (node.best_score() < target) return node.best_score();
    const Address address =
        address_of(discs_key(geometry_, node.own, node.occupied, node.free >= fold_from_));
    return ledger_.ask(address, target, [&] { return descend(node, address, target); });
  }

 private:
  static constexpr int kShareFrom = 20;  // free cells; smaller subtrees are not worth coordinating

  using Addresses = std::array<Address, Children<G>::kCapacity>;

  // The discs alone identify a position, since their number tells who is to move.
  static Address address_of(Bits key) {
    if constexpr (std::is_same_v<Bucket, PackedBucket>) {
      return Bucket::address_of(key);
    } else if constexpr (std::is_same_v<Bits, Bits64>) {
      return Bucket::address_of({key});
    } else {
      return Bucket::address_of({key.low, key.high});
    }
  }

  FOURFALL_INLINE int descend(const Node<Bits>& node, const Address& address, int target) {
    if (node.free < share_from_) return search(node, address, target);
    return ledger_.in_the_open(address, target, [&] { return search(node, address, target); });
  }

  // Requires worst_score < target <= best_score.
  FOURFALL_NOINLINE int search(const Node<Bits>& node, const Address& address, int target) {
    if (!ledger_.enter_node()) return kAborted;
    Children<G> children;
    children.generate(geometry_, node, node.free > fold_from_);
    if (children.without_reply != 0) return node.best_score();
    // No child is lost at once, so the win is at least one round further away.
    if (win_score(node.free, 2) < target) return win_score(node.free, 2);

    // The follow-up and the ratings are worked out while the children's buckets are on their way.
    Addresses addresses;
    for (int i = 0; i < children.count; ++i) {
      addresses[i] = address_of(children.key[i]);
      ledger_.prefetch(addresses[i]);
    }
    if (const auto sure = children.follow_up_reaching(geometry_, node, target)) return *sure;
    if (children.count == 1) return search_forced(children.node_at(node, 0), addresses[0], target);

    const std::uint64_t nodes_before = ledger_.nodes();
    Candidates candidates;
    int best = consult_table(node, children, addresses, target, candidates);
    while (best < target && !candidates.empty()) {
      // Every thread takes the best child first, since it usually decides. Once a child has
      // failed, probably all will, so the threads spread out over the rest.
      if (node.free > share_from_ && best > -kInfinity) ledger_.put_off_busy(candidates, addresses);
      const int i = candidates.take_best();
      const int reply = descend(children.node_at(node, i), addresses[i], 1 - target);
      if (reply == kAborted) return kAborted;
      best = std::max(best, -reply);
    }
    ledger_.record(address, target, best, nodes_before);
    return best;
  }

  // A forced move is cheaper to replay than to store.
  FOURFALL_INLINE int search_forced(const Node<Bits>& child, const Address& address, int target) {
    if (const auto known = ledger_.answer(address, 1 - target)) return -*known;
    const int reply = descend(child, address, 1 - target);
    return reply == kAborted ? kAborted : -reply;
  }

  // Looks every child up before searching any, since one may already reach the target. Returns the
  // best value among the children that the table settles, and lists the others.
  FOURFALL_INLINE int consult_table(const Node<Bits>& node, const Children<G>& children,
                                    const Addresses& addresses, int target,
                                    Candidates& candidates) const {
    const int role = Ordering<G>::role_of(node.free, target);
    std::array<int, Children<G>::kCapacity> ratings;
    for (int i = 0; i < children.count; ++i)
      ratings[i] = ordering_.rate(geometry_, node, children, i, role);

    int settled = -kInfinity;
    for (int i = 0; i < children.count; ++i) {
      const Range child = ledger_.range(addresses[i]);
      if (-child.upper >= target) return -child.upper;
      const bool open = -child.lower >= target;
      settled = std::max(settled, open ? -kInfinity : -child.lower);
      candidates.add_if(open, i,
                        ratings[i] + ordering_.rate_history(
                                         child.upper<kInfinity, child.lower> - kInfinity, role));
    }
    return settled;
  }

  G geometry_;
  const Ordering<G>& ordering_;
  int fold_from_;
  int share_from_;
  Ledger<Bucket> ledger_;
};

}  // namespace fourfall::drop
