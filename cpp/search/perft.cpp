#include "search/perft.hpp"

#include "games/disc/families.hpp"
#include "games/disc/game.hpp"
#include "games/errors.hpp"
#include "search/count_sequences.hpp"
#include "search/general/position_set.hpp"
#include "search/runtime/jobs.hpp"
#include "search/sampling_search.hpp"

namespace fourfall {
namespace {

std::uint64_t count_from(const Game& game, int depth, NodeCounter& counter) {
  const Variant& variant = game.variant();
  if (!variant.is_disc_game()) return count_tile_sequences(game, depth, counter);
  return disc::with_rules(variant, [&](const auto& rules) {
    const auto state = disc::convert_layout(AnyGeometry(variant.shape), rules.geometry,
                                            static_cast<const disc::Game&>(game).state());
    return count_sequences(rules, state, depth, counter);
  });
}

using Level = general::PositionSet<Bits128>;

std::unique_ptr<Level> next_level(const disc::AnyRules& rules,
                                  const general::GameTree<disc::AnyRules>& tree, const Level& level,
                                  NodeCounter& counter) {
  const std::uint64_t most = (std::uint64_t{level.size()} + 1) * rules.geometry.columns;
  if (most > INT32_MAX) throw OutOfMemory(most * sizeof(general::Key<Bits128>));
  auto next = std::make_unique<Level>(static_cast<std::uint32_t>(most));
  const auto interrupted = [&] { return !counter.step(); };
  for (std::uint32_t number = 0; number < level.size() && !interrupted(); ++number) {
    disc::AnyState state = tree.state_of(level.key_at(number));
    state.status = rules.judge(state);
    next->make_room(rules.geometry.columns, interrupted);
    rules.moves(state).for_each(
        [&](disc::Move move) { next->insert(tree.key_of(rules.after(state, move))); });
  }
  return next;
}

}  // namespace

std::uint64_t perft(const Game& game, int depth, const std::function<void()>& check_in) {
  std::uint64_t count = 1;
  if (depth > 0)
    run_alone([&](NodeCounter& counter) { count = count_from(game, depth, counter); }, check_in);
  return count;
}

std::vector<std::uint64_t> count_positions(const Game& game, int depth,
                                           const std::function<void()>& check_in) {
  if (!game.variant().is_drop_game())
    fail_variant("positions can be counted only in a game with scores, not " +
                 game.variant().name());
  const disc::AnyRules rules(game.variant());
  const general::GameTree<disc::AnyRules> tree(game.variant(), general::Mirrors::kApart);
  auto level = std::make_unique<Level>(1);
  level->insert(tree.key_of(static_cast<const disc::Game&>(game).state()));
  std::vector<std::uint64_t> counts{1};
  run_alone(
      [&](NodeCounter& counter) {
        while (std::ssize(counts) <= depth) {
          level = next_level(rules, tree, *level, counter);
          counts.push_back(level->size());
        }
      },
      check_in);
  return counts;
}

}  // namespace fourfall
