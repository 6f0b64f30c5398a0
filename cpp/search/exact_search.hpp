// The exact searches of the disc games, as the solver's front sees them. Each is for one variant,
// and keeps its table between positions. Any number of threads may use one at once, on the same
// position or on different ones.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/disc/position.hpp"
#include "games/variant.hpp"
#include "search/watch.hpp"

namespace fourfall {

struct Proof {
  Evaluation found;  // `action` is set only with `exact`
  int floor = 0;     // the least value that is proven, in the search's own units
};

class ExactSearch {
 public:
  ExactSearch() = default;
  ExactSearch(const ExactSearch&) = delete;
  ExactSearch& operator=(const ExactSearch&) = delete;
  virtual ~ExactSearch() = default;

  // Proves as much as the counter allows. The game must not be over.
  virtual Proof prove(const disc::Position& position, const Request& request, bool with_action,
                      NodeCounter& counter, ThreadRole role) = 0;

  // Every action that achieves the position's exact `score`. Nothing if the counter runs out, or if
  // the game has no scores.
  virtual std::optional<std::vector<int>> best_actions(const disc::Position& /*position*/,
                                                       int /*score*/, const Request& /*request*/,
                                                       NodeCounter& /*counter*/,
                                                       ThreadRole /*role*/) {
    return std::nullopt;
  }

  // Any action that secures the `floor` of an unfinished proof.
  virtual std::optional<int> securing_action(const disc::Position& position, int floor,
                                             const Request& request, NodeCounter& counter) = 0;

  // Whether `player`, from 0, is already proven to win. It only looks in the tables and the book.
  virtual bool known_to_win(const disc::Position& position, int player, const Request& request,
                            NodeCounter& counter) = 0;

  // Puts facts from an earlier search of this variant in the tables. Throws std::invalid_argument
  // at one that does not fit.
  virtual void restore(std::span<const Fact> facts) = 0;
};

// What one thread's prover may draw on besides the shared table.
struct ProverOptions {
  ThreadRole role = ThreadRole::kAlone;
  const book::Book* book = nullptr;
  const network::CostNetwork* network = nullptr;
  Watch* watch = nullptr;  // for costly facts
  const network::LineNetwork* line_network = nullptr;
  const network::ValueNetwork* value_network = nullptr;

  static ProverOptions of(const Request& request, ThreadRole role) {
    return {role,
            request.book.get(),
            request.cost_network.get(),
            request.watch.get(),
            request.line_network.get(),
            request.value_network.get()};
  }

  [[nodiscard]] bool has_other_threads() const { return role != ThreadRole::kAlone; }
};

// Who is to hear of a proof's bounds as they narrow. Those of single moves are not the position's.
inline Watch* watch_of_bounds(const Request& request, ThreadRole role) {
  return request.each_move || role == ThreadRole::kHelper ? nullptr : request.watch.get();
}

// One thread's null-window questions about drop games.
class ScoreTester {
 public:
  ScoreTester() = default;
  ScoreTester(const ScoreTester&) = delete;
  ScoreTester& operator=(const ScoreTester&) = delete;
  virtual ~ScoreTester() = default;

  // A lower bound if the mover's score reaches `target`, else an upper bound; nothing if the
  // counter ran out. The discs are in the layout that `with_geometry` gives, and hold no line.
  virtual std::optional<int> test(Bits128 own, Bits128 occupied, int target) = 0;
};

// The search of games with the traits of Connect 4, which other searches can hand over to.
class DropSearch : public ExactSearch {
 public:
  virtual std::unique_ptr<ScoreTester> tester(NodeCounter& counter, ProverOptions options) = 0;
};

// For a drop game.
std::unique_ptr<DropSearch> make_drop_search(const Variant& variant, std::size_t memory_bytes);

// For any disc game. It assumes only what the variant declares.
std::unique_ptr<ExactSearch> make_general_search(const Variant& variant, std::size_t memory_bytes);

}  // namespace fourfall
