// The general search behind the interface that the solver uses.

// GCC cannot tell that a line is at least three long, and so warns falsely in lines.hpp.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "search/exact_search.hpp"

#include <climits>

#include "games/disc/families.hpp"
#include "search/general/root.hpp"

namespace fourfall {
namespace {

// Stands for the distance in the floor of a result that was proven without one.
constexpr int kUnknownDistance = INT_MAX;

// `Proof::floor` is here the distance of a win, the negated distance of a loss, or 0 for at least a
// draw. A position that has become a drop game goes whole to the drop search, and has that search's
// floor.
template <disc::GameRules R>
class GeneralSearch final : public ExactSearch {
 public:
  GeneralSearch(const Variant& variant, std::size_t memory_bytes)
      : workspace_(variant, {variant, memory_bytes}), tree_(variant) {}

  Proof prove(const disc::Position& position, const Request& request, bool with_action,
              NodeCounter& counter, ThreadRole role) override {
    if (DropSearch* const drop = drop_search_for(position)) {
      Proof proof = drop->prove(position, request, with_action, counter, role);
      proof.found.score.reset();
      return proof;
    }
    const auto state = tree_.narrowed(position.state);
    general::Root<R> root(workspace_, position, counter, role, request);
    Evaluation found =
        root.solve(state, request.weak, Limit::kNoNodeLimit, watch_of_bounds(request, role));
    const bool distance_unknown =
        found.result_proven() && found.lower != Result::kDraw && !found.distance;
    if (found.exact && with_action) {
      // Also under `weak`: where play can go in circles, only a move that gets nearer ever wins.
      found.action = distance_unknown ? root.action_by_proof_numbers(state, found.lower)
                                      : root.preferred_action(state, found);
      found.exact = found.action.has_value();
    }
    const int floor = static_cast<int>(found.lower) *
                      found.distance.value_or(distance_unknown ? kUnknownDistance : 0);
    if (request.weak) found.distance.reset();
    return {found, floor};
  }

  std::optional<int> securing_action(const disc::Position& position, int floor,
                                     const Request& request, NodeCounter& counter) override {
    if (DropSearch* const drop = drop_search_for(position))
      return drop->securing_action(position, floor, request, counter);
    const auto state = tree_.narrowed(position.state);
    general::Root<R> root(workspace_, position, counter, ThreadRole::kAlone, request);
    if (std::abs(floor) == kUnknownDistance)
      return root.action_by_proof_numbers(state, result_of_sign(floor));
    return root.known_action(state, Evaluation::proven(result_of_sign(floor), std::abs(floor)));
  }

  bool known_to_win(const disc::Position& position, int player, const Request& request,
                    NodeCounter& counter) override {
    if (DropSearch* const drop = drop_search_for(position))
      return drop->known_to_win(position, player, request, counter);
    return general::Root<R>(workspace_, position, counter, ThreadRole::kAlone, request)
        .known_to_win(tree_.narrowed(position.state), player);
  }

  void restore(std::span<const Fact> facts) override {
    Budget budget({}, never_stopped);
    NodeCounter counter(budget);
    TableAccess table(workspace_.proofs, counter);
    const AnyGeometry wide(workspace_.variant.shape);
    std::vector<Fact> scores;
    for (const Fact& fact : facts) {
      if (fact.subject > Fact::Subject::kOWins) {
        scores.push_back(fact);
        continue;
      }
      const auto key = tree_.key_of(tree_.narrowed(fact.checked_state(wide, general::kWon)));
      table.restore(tree_.address_of(key, static_cast<int>(fact.subject)), fact);
    }
    if (scores.empty()) return;
    if (!workspace_.drop_search) Fact::refuse();
    workspace_.drop_search->restore(scores);
  }

 private:
  [[nodiscard]] DropSearch* drop_search_for(const disc::Position& position) const {
    const bool handed_over =
        disc::has_become_drop_game(tree_.rules, tree_.narrowed(position.state));
    return handed_over ? workspace_.drop_search.get() : nullptr;
  }

  general::Workspace<R> workspace_;
  general::GameTree<R> tree_;
};

}  // namespace

std::unique_ptr<ExactSearch> make_general_search(const Variant& variant, std::size_t memory_bytes) {
  return disc::with_rules(variant,
                          [&]<class R>(const R& /*rules*/) -> std::unique_ptr<ExactSearch> {
                            return std::make_unique<GeneralSearch<R>>(variant, memory_bytes);
                          });
}

}  // namespace fourfall
