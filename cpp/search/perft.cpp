#include "search/perft.hpp"

#include "board/dispatch.hpp"
#include "games/disc/game.hpp"
#include "search/jobs.hpp"

namespace fourfall {
namespace {

template <class Rules, class State>
std::uint64_t count_sequences(const Rules& rules, const State& state, int depth, Meter& meter) {
  const auto moves = rules.moves(state);
  if (depth == 1) return moves.size();
  meter.step();
  std::uint64_t count = 0;
  if (depth == 2) {
    moves.for_each([&](auto move) { count += rules.moves(rules.after(state, move)).size(); });
  } else {
    moves.for_each([&](auto move) {
      count += count_sequences(rules, rules.after(state, move), depth - 1, meter);
    });
  }
  return count;
}

std::uint64_t count_from(const Game& game, int depth, Meter& meter) {
  const Variant& variant = game.variant();
  return with_geometry(variant.shape, [&]<class G>(const G& geometry) {
    const auto state = disc::relaid(AnyGeometry(variant.shape), geometry,
                                    static_cast<const disc::Game&>(game).state());
    return count_sequences(disc::Rules<G>(variant), state, depth, meter);
  });
}

}  // namespace

std::uint64_t perft(const Game& game, int depth, const std::function<void()>& check_in) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  std::atomic<bool> stopped{false};
  const auto work = [&](std::size_t /*job*/, Meter& meter, Role /*role*/) {
    count = count_from(game, depth, meter);
  };
  run_jobs({1, 1, {}, work, {}, check_in}, stopped);
  return count;
}

}  // namespace fourfall
