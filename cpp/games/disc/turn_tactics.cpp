// What can be won or lost within one turn, which may hold several moves. These are members of Game.
#include <set>

#include "games/disc/game.hpp"
#include "games/disc/hints.hpp"

namespace fourfall::disc {
namespace {

// Walks the ways to finish one player's turn.
class TurnWalk {
 public:
  TurnWalk(const AnyRules& rules, int player) : rules_(rules), player_(player) {}

  // Whether the turn can go on from `position` to an end that `accepts`.
  template <class Predicate>
  bool can_reach(const Position& position, Predicate accepts) {
    const AnyState& state = position.state;
    if (state.mover != player_ || rules_.moves(state).empty()) return accepts(position);
    // Moves in another order often lead to the same state, which can only fail again.
    if (!visited_.insert(state).second) return false;
    bool reached = false;
    rules_.moves(state).for_each([&](Move move) {
      reached = reached || can_reach(position.followed_by(rules_.after(state, move)), accepts);
    });
    return reached;
  }

 private:
  const AnyRules& rules_;
  int player_;
  std::set<AnyState> visited_;
};

bool wins_within_turn(const AnyRules& rules, const Position& position, int player) {
  const AnyState& state = position.state;
  if (state.mover != player || state.status != Status::kOpen) return state.winner() == player;
  if (quick_win(rules, state) != 0) return true;
  if (rules.traits.turns_alternate || fewest_moves_to_win(rules, state, player) == kNeverWins)
    return false;
  return TurnWalk(rules, player).can_reach(position, [&](const Position& end) {
    return end.state.winner() == player;
  });
}

}  // namespace

std::vector<int> Game::winning_actions() const {
  const Position now = position_with_history();
  std::vector<int> found;
  rules_.moves(state()).for_each([&](Move move) {
    if (wins_within_turn(rules_, now.followed_by(rules_.after(state(), move)), state().mover))
      found.push_back(actions_.index_of(rules_, move));
  });
  return found;
}

std::vector<int> Game::safe_actions() const {
  const Position now = position_with_history();
  const auto is_safe = [&](const Position& end) {
    return !wins_within_turn(rules_, end, 1 - state().mover);
  };
  std::vector<int> found;
  rules_.moves(state()).for_each([&](Move move) {
    if (TurnWalk(rules_, state().mover)
            .can_reach(now.followed_by(rules_.after(state(), move)), is_safe))
      found.push_back(actions_.index_of(rules_, move));
  });
  return found;
}

bool Game::threatens(int player) const {
  if (outcome()) return false;
  AnyState start = state();
  if (start.mover != player) {
    start.pass_turn();
    start.fields &= variant().one_way_fields;  // the other fields belong to the turn in progress
  }
  return wins_within_turn(rules_, {start}, player);
}

}  // namespace fourfall::disc
