#include "search/exact_search.hpp"

#include "board/dispatch.hpp"
#include "search/general/root.hpp"

namespace fourfall {
namespace {

// A proof's floor is the distance, negated for a loss, or 0 for at least a draw.
template <class G>
class GeneralSearch final : public ExactSearch {
 public:
  GeneralSearch(const Variant& variant, std::size_t memory_bytes)
      : workspace_(variant, memory_bytes), wide_(variant.shape), geometry_(variant.shape) {}

  Proof prove(const disc::Position& position, const Request& request, bool with_action,
              NodeCounter& counter, ThreadRole role) override {
    const auto state = narrowed(position);
    general::Root<G> root(workspace_, position, counter, role);
    Evaluation found = root.solve(state);
    if (found.exact && with_action) {
      // Also under `weak`: where play can go in circles, only a move that gets nearer ever wins.
      found.action = root.preferred_action(state, found);
      found.exact = found.action.has_value();
    }
    const int floor = static_cast<int>(found.lower) * found.distance.value_or(0);
    if (request.weak) found.distance.reset();
    return {found, floor};
  }

  std::optional<int> securing_action(const disc::Position& position, int floor,
                                     NodeCounter& counter) override {
    const Evaluation goal = Evaluation::proven(result_of_sign(floor), std::abs(floor));
    return general::Root<G>(workspace_, position, counter, ThreadRole::kAlone)
        .known_action(narrowed(position), goal);
  }

  bool known_to_win(const disc::Position& position, int player, const Request& /*request*/,
                    NodeCounter& counter) override {
    return general::Root<G>(workspace_, position, counter, ThreadRole::kAlone)
        .known_to_win(narrowed(position), player);
  }

 private:
  [[nodiscard]] auto narrowed(const disc::Position& position) const {
    return disc::convert_layout(wide_, geometry_, position.state);
  }

  general::Workspace<G> workspace_;
  AnyGeometry wide_;
  G geometry_;
};

}  // namespace

std::unique_ptr<ExactSearch> make_general_search(const Variant& variant, std::size_t memory_bytes) {
  return with_geometry(variant.shape,
                       [&]<class G>(const G& /*geometry*/) -> std::unique_ptr<ExactSearch> {
                         return std::make_unique<GeneralSearch<G>>(variant, memory_bytes);
                       });
}

}  // namespace fourfall
