#include "games/disc/actions.hpp"

#include <algorithm>

namespace fourfall::disc {

// It is not inline, so that the many copies of each search share one sort.
void Actions::sort_by_rank(std::span<int> actions) const {
  std::ranges::sort(actions, {}, [&](int action) { return rank(action); });
}

}  // namespace fourfall::disc
