// The drop search behind the interface that the solver and the general search use.
#include "search/exact_search.hpp"

#include "board/dispatch.hpp"
#include "search/drop/root.hpp"

namespace fourfall {
namespace {

template <class G, class Bucket>
class ProverAsTester final : public ScoreTester {
 public:
  ProverAsTester(drop::Workspace<G, Bucket>& workspace, NodeCounter& counter, ProverOptions options)
      : geometry_(workspace.geometry), prover_(workspace, counter, options) {}

  std::optional<int> test(Bits128 own, Bits128 occupied, int target) override {
    using Bits = typename G::Bits;
    const auto node = drop::make_node(geometry_, narrow<Bits>(own), narrow<Bits>(occupied));
    if (const auto score = drop::immediate_score(geometry_, node)) return score;
    if (const auto score = prover_.book_score(node)) return score;
    return prover_.test(node, target);
  }

 private:
  G geometry_;
  drop::Prover<G, Bucket> prover_;
};

template <class G, class Bucket>
class DropSearchOn final : public DropSearch {
 public:
  DropSearchOn(const Variant& variant, std::size_t memory_bytes)
      : workspace_(variant.shape, variant.traits.mirror_symmetric, memory_bytes) {}

  Proof prove(const disc::Position& position, const Request& request, bool with_action,
              NodeCounter& counter, ThreadRole role) override {
    const bool weak = request.weak;
    auto root = root_at(position, counter, ProverOptions::of(request, role));
    if (request.at_least) return {root.answer(*request.at_least)};
    Evaluation found;
    found.exact = root.solve(weak, request.among_neighbours, watch_of_bounds(request, role));
    const Range range = root.range();
    found.lower = result_of_sign(range.lower);
    found.upper = result_of_sign(range.upper);
    // A weak solve sometimes finds the score too. It is left out, so that the answer does not
    // depend on what the table held.
    if (range.exact() && (!weak || range.lower == 0)) {
      found.score = range.lower;
      if (range.lower != 0) found.distance = drop::distance_of(root.free(), range.lower);
    }
    if (found.exact && with_action) {
      // Any move keeps a loss, and any winning move a win.
      const int weak_floor = range.lower < 0 ? -kInfinity : std::min(range.lower, 1);
      found.action = root.preferred_column(weak ? weak_floor : range.lower);
      found.exact = found.action.has_value();
    }
    root.keep_win();
    return {found, range.lower};
  }

  std::optional<std::vector<int>> best_actions(const disc::Position& position, int score,
                                               const Request& request, NodeCounter& counter,
                                               ThreadRole role) override {
    return root_at(position, counter, ProverOptions::of(request, role)).all_columns(score);
  }

  std::optional<int> securing_action(const disc::Position& position, int floor,
                                     const Request& /*request*/, NodeCounter& counter) override {
    return root_at(position, counter, {}).any_column(floor);
  }

  bool known_to_win(const disc::Position& position, int player, const Request& request,
                    NodeCounter& counter) override {
    const Range known = root_at(position, counter, {.book = request.book.get()}).known_range();
    return player == position.state.mover ? known.lower > 0 : known.upper < 0;
  }

  void restore(std::span<const Fact> facts) override {
    Budget budget({}, never_stopped);
    NodeCounter counter(budget);
    drop::Prover<G, Bucket> prover(workspace_, counter, {});
    for (const Fact& fact : facts) prover.restore(fact);
  }

  std::unique_ptr<ScoreTester> tester(NodeCounter& counter, ProverOptions options) override {
    return std::make_unique<ProverAsTester<G, Bucket>>(workspace_, counter, options);
  }

 private:
  drop::Root<G, Bucket> root_at(const disc::Position& position, NodeCounter& counter,
                                ProverOptions options) {
    const auto narrowed =
        disc::convert_layout(workspace_.wide, workspace_.geometry, position.state);
    return {workspace_, counter, options, narrowed.own, narrowed.occupied()};
  }

  drop::Workspace<G, Bucket> workspace_;
};

}  // namespace

std::unique_ptr<DropSearch> make_drop_search(const Variant& variant, std::size_t memory_bytes) {
  return with_geometry(
      variant.shape, [&]<class G>(const G& geometry) -> std::unique_ptr<DropSearch> {
        if constexpr (std::is_same_v<typename G::Bits, Bits128>) {
          return std::make_unique<DropSearchOn<G, WideBucket<2>>>(variant, memory_bytes);
        } else {
          if (geometry.columns * geometry.stride <= PackedBucket::kKeyBits &&
              Table<PackedBucket>::fits_in(memory_bytes)) {
            return std::make_unique<DropSearchOn<G, PackedBucket>>(variant, memory_bytes);
          }
          return std::make_unique<DropSearchOn<G, WideBucket<1>>>(variant, memory_bytes);
        }
      });
}

}  // namespace fourfall
