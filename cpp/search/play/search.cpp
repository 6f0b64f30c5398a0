// GCC cannot tell that a line is at least three long, and so warns falsely in lines.hpp.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "search/play/search.hpp"

#include "games/disc/families.hpp"
#include "search/play/root.hpp"

namespace fourfall::play {
namespace {

// Puts short questions to the exact search on behalf of the search for play. They are answered from
// the proof table where they can be, and what they prove stays there.
class ShortProofs {
 public:
  ShortProofs(ExactSearch& prover, const Request& request, NodeCounter& counter)
      : prover_(prover),
        request_{.weak = true,
                 .book = request.book,
                 .cost_network = request.cost_network,
                 .line_network = request.line_network},
        counter_(counter),
        first_node_(counter.nodes()) {}

  // The deeper the search would go, the more a proof may cost. All proofs together get a fifth of
  // the nodes.
  std::optional<Result> result_of(const disc::Position& position, int depth) {
    constexpr int kMostSteps = 15;
    const std::uint64_t share = (counter_.nodes() - first_node_) / 5;
    const std::uint64_t nodes = std::uint64_t{1} << std::min(depth / kStep, kMostSteps);
    if (spent_ > share) return std::nullopt;
    Budget budget({counter_.budget().limit.seconds, std::min(nodes, counter_.nodes_left())},
                  counter_.budget().stopped);
    budget.start = counter_.budget().start;
    NodeCounter counter(budget, counter_.hook());
    const Evaluation found =
        prover_.prove(position, request_, false, counter, ThreadRole::kHelper).found;
    spent_ += std::max(counter.nodes(), kNodesPerCall);
    counter_.add(counter.nodes());
    return found.result_proven() ? std::optional(found.lower) : std::nullopt;
  }

 private:
  static constexpr std::uint64_t kNodesPerCall = 32;  // the cost of setting the prover up

  ExactSearch& prover_;
  Request request_;
  NodeCounter& counter_;
  std::uint64_t first_node_;
  std::uint64_t spent_ = 0;
};

}  // namespace

std::vector<Guess> search(Workspace& workspace, const disc::Position& position,
                          std::span<const int> actions, const Request& request,
                          NodeCounter& counter, ThreadRole role) {
  ShortProofs proofs(workspace.prover, request, counter);
  return disc::with_rules(workspace.variant, [&]<class R>(const R& /*rules*/) {
    general::GameTree<R> tree(workspace.variant);
    tree.set_history(position, 0);
    const auto prove = [&](const typename R::State& state, int depth) {
      return proofs.result_of(position.followed_by(tree.widened(state)), depth);
    };
    AlphaBeta<R> alpha_beta(tree, request.value_network.get(), workspace.table, counter, prove);
    if (role != ThreadRole::kAlone) alpha_beta.share_work(workspace.busy);
    Root<R> root(workspace.variant, tree, alpha_beta, tree.narrowed(position.state), actions,
                 request.each_move);
    root.deepen(role == ThreadRole::kHelper);
    return root.guesses();
  });
}

}  // namespace fourfall::play
