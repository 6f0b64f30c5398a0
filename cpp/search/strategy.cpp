// The strategy grows depth first. A position is "covered" once all play from it is, and a covered
// one leads only to others. So a move to a covered position wins, and cannot close a cycle.
#include "search/strategy.hpp"

#include <optional>

#include "games/disc/hints.hpp"
#include "games/disc/position_text.hpp"
#include "proof/checker.hpp"

namespace fourfall::strategy {
namespace {

using disc::AnyState;

class Builder {
 public:
  Builder(const disc::Game& start, int winner, const Advisor& advisor, std::size_t most_lines,
          const std::function<void()>& check_in)
      : start_(start),
        rules_(start.rules()),
        actions_(start.variant()),
        winner_(winner),
        advisor_(advisor),
        most_lines_(most_lines),
        check_in_(check_in) {}

  // Chooses the moves.
  void cover() {
    enter(start_.state());
    while (!path_.empty()) {
      check_in_if_due();
      Step& step = path_.back();
      if (step.untried.empty()) {
        step.node->mark = Mark::kCovered;
        path_.pop_back();
      } else {
        const AnyState next = step.untried.back();
        step.untried.pop_back();
        enter(next);
      }
    }
  }

  // The positions that the chosen moves reach, with mirror images written out.
  std::vector<Line> lines() {
    std::vector<Line> found;
    for (std::vector<AnyState> waiting{start_.state()}; !waiting.empty();) {
      check_in_if_due();
      const AnyState state = waiting.back();
      waiting.pop_back();
      if (is_over(state)) continue;
      const AnyState key = key_of(state);
      Node& node = nodes_.at(key);
      if (std::exchange(key == state ? node.listed : node.mirror_listed, true)) continue;
      int action = node.action;
      if (state.mover == winner_) {
        if (key != state) action = mirrored(action);
        found.push_back({state, action});
        check_size(found.size());
      }
      add_successors(state, action, waiting);
    }
    return found;
  }

 private:
  static constexpr int kUnchosen = -1;

  enum class Mark : std::uint8_t { kUnseen, kOnPath, kCovered };

  // A position together with its mirror image, where the two are of equal value.
  struct Node {
    int action = kUnchosen;  // where the winner moves
    Mark mark = Mark::kUnseen;
    bool must_hurry = false;  // it has been on a cycle
    bool listed = false;
    bool mirror_listed = false;
  };

  struct Step {
    Node* node;
    std::vector<AnyState> untried;
  };

  void enter(const AnyState& reached) {
    if (is_over(reached)) {
      if (reached.winner() != winner_) fail_advice(reached, "the advised moves do not win");
      return;
    }
    const AnyState state = key_of(reached);
    const auto [entry, is_new] = nodes_.try_emplace(state);
    Node& node = entry->second;
    if (node.mark == Mark::kCovered) return;
    if (node.mark == Mark::kOnPath) undo_cycle(state, node);
    if (state.mover == winner_ && node.action == kUnchosen) {
      if (is_new) check_size(++winner_nodes_);
      node.action = choose(state, node.must_hurry);
    }
    node.mark = Mark::kOnPath;
    path_.push_back({&node, {}});
    add_successors(state, node.action, path_.back().untried);
  }

  // Moves that merely keep the win can go round a cycle. This takes the cycle off the path, and its
  // positions get the quickest win from now on. A cycle cannot consist of such moves alone, because
  // each comes nearer to the end.
  void undo_cycle(const AnyState& state, const Node& first) {
    bool changed = false;
    while (first.mark == Mark::kOnPath) {
      Node& node = *path_.back().node;
      if (!std::exchange(node.must_hurry, true)) {
        node.action = kUnchosen;
        changed = true;
      }
      node.mark = Mark::kUnseen;
      path_.pop_back();
    }
    if (!changed) fail_advice(state, "the quickest advised moves go round a cycle");
  }

  // The winner's action: one that needs the fewest further lines, as far as is cheap to tell.
  int choose(const AnyState& state, bool quickest) const {
    const auto is_won = [&](const AnyState& next) { return next.winner() == winner_; };
    const auto is_nearly_won = [&](const AnyState& next) {
      return is_winners_turn(next) && disc::wins_at_once(rules_, next);
    };
    const auto is_covered = [&](const AnyState& next) {
      if (is_over(next)) return false;
      const auto found = nodes_.find(key_of(next));
      return found != nodes_.end() && found->second.mark == Mark::kCovered;
    };
    const auto is_nearly_covered = [&](const AnyState& next) {
      return is_winners_turn(next) && action_to(next, is_covered);
    };
    std::optional<int> action;
    if (disc::wins_at_once(rules_, state)) action = action_to(state, is_won);
    if (!action) action = action_to(state, is_nearly_won);
    if (!action) action = action_to(state, is_covered);
    if (!action) action = action_to(state, is_nearly_covered);
    return action ? *action : advised(state, quickest);
  }

  // The first action that leads to a state that is `wanted`.
  template <class Predicate>
  std::optional<int> action_to(const AnyState& state, const Predicate& wanted) const {
    std::optional<int> found;
    rules_.moves(state).for_each([&](disc::Move move) {
      if (!found && wanted(after(state, move))) found = actions_.index_of(rules_, move);
    });
    return found;
  }

  int advised(const AnyState& state, bool quickest) const {
    const int action = advisor_(state, quickest);
    if (action < 0 || action >= actions_.count() ||
        !rules_.moves(state).contains(move_of(state, action)))
      fail_advice(state, "the advised move is not legal");
    return action;
  }

  // The state after the winner's `action`, or else after each of the loser's moves.
  void add_successors(const AnyState& state, int action, std::vector<AnyState>& states) const {
    if (state.mover == winner_) return states.push_back(after(state, move_of(state, action)));
    rules_.moves(state).for_each([&](disc::Move move) { states.push_back(after(state, move)); });
  }

  // The one of a state and its mirror image that stands for both.
  AnyState key_of(const AnyState& state) const {
    if (!rules_.traits.mirror_symmetric) return state;
    return std::min(state, disc::mirror_image(rules_, state));
  }

  int mirrored(int action) const {
    disc::Choice choice = actions_.choice_at(action);
    if (disc::takes_column(choice.kind))
      choice.column = rules_.geometry.columns - 1 - choice.column;
    return actions_.index_of(choice);
  }

  disc::Move move_of(const AnyState& state, int action) const {
    return disc::move_for(rules_.geometry, state, actions_.choice_at(action));
  }

  // Out of line, so that the rules are compiled in once.
  FOURFALL_NOINLINE AnyState after(const AnyState& state, disc::Move move) const {
    return rules_.after(state, move);
  }

  bool is_over(const AnyState& state) const { return rules_.moves(state).empty(); }
  bool is_winners_turn(const AnyState& state) const {
    return state.mover == winner_ && !is_over(state);
  }

  void check_in_if_due() {
    constexpr std::size_t kStepsPerCheckIn = 1 << 12;
    if (++steps_ % kStepsPerCheckIn == 0) check_in_();
  }

  void check_size(std::size_t lines) const {
    if (lines <= most_lines_) return;
    throw proof::ProofError("the strategy is too large: a proof holds at most " +
                            std::to_string(most_lines_) + " positions");
  }

  [[noreturn]] void fail_advice(const AnyState& state, const std::string& fault) const {
    const std::string position = disc::write_position(start_.variant(), state);
    throw proof::ProofError(fault + " at '" + position + "'", position);
  }

  const disc::Game& start_;
  const disc::AnyRules& rules_;
  disc::Actions actions_;
  int winner_;
  const Advisor& advisor_;
  std::size_t most_lines_;
  const std::function<void()>& check_in_;
  proof::StateMap<Node> nodes_;
  std::vector<Step> path_;
  std::size_t winner_nodes_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<Line> build(const disc::Game& start, int winner, const Advisor& advisor,
                        std::size_t most_lines, const std::function<void()>& check_in) {
  Builder builder(start, winner, advisor, most_lines, check_in);
  builder.cover();
  return builder.lines();
}

}  // namespace fourfall::strategy
