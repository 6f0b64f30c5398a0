// The check is a depth-first walk from the start: the proof's one move where the winner is to move,
// and every legal move elsewhere. It passes if each path ends in a win and none meets itself. No
// position then comes twice in a game, so the rule on repetition never applies.
#include "proof/checker.hpp"

#include <algorithm>

#include "games/disc/position_text.hpp"

namespace fourfall::proof {

Checker::Checker(const disc::Game& start, int winner, std::size_t most_states)
    : start_(start), actions_(start.variant()), winner_(winner), most_states_(most_states) {
  for (int action = 0; action < actions_.count(); ++action)
    action_of_token_[start.token(action)] = action;
}

void Checker::add(std::size_t line, const std::string& position, const std::string& token) {
  disc::AnyState state;
  try {
    state = disc::read_position(start_.variant(), position);
  } catch (const InputError& error) {
    throw ProofError(error.what(), {}, line);
  }
  const auto found = action_of_token_.find(token);
  if (found == action_of_token_.end()) {
    throw ProofError("'" + text_of(state) + "' has the move " + text::quoted(token) +
                         ", which is not a move of " + start_.variant().name(),
                     text_of(state), line);
  }
  add(line, state, found->second);
}

void Checker::add(std::size_t line, const disc::AnyState& state, int action) {
  const auto fail = [&](const std::string& fault) {
    throw ProofError("'" + text_of(state) + "' " + fault, text_of(state), line);
  };
  const disc::Move move = disc::move_for(rules_.geometry, state, actions_.choice_at(action));
  if (state.mover != winner_)
    fail("has the loser to move, and a proof gives only the winner's moves");
  if (!rules_.moves(state).contains(move)) fail("does not allow the move " + start_.token(action));
  Node& node = node_for(state);
  if (node.line != 0) fail("already has a move, on line " + std::to_string(node.line));
  node = {.line = line, .move = move};
}

Verdict Checker::check(const std::function<void()>& check_in) {
  constexpr std::size_t kStepsPerCheckIn = 1 << 14;
  enter(start_.state());
  for (std::size_t steps = 1; !path_.empty(); ++steps) {
    if (steps % kStepsPerCheckIn == 0) check_in();
    Step& step = path_.back();
    if (step.tried < step.moves.size()) {
      enter(rules_.after(step.state, step.moves[step.tried++]));
    } else {
      Node& node = *step.node;
      node.mark = Mark::kWon;
      path_.pop_back();
      note_win(node.longest);
    }
  }
  return verdict_;
}

// Settles a state that play has reached, or puts it on the path with the moves to try.
void Checker::enter(const disc::AnyState& state) {
  const auto legal = rules_.moves(state);
  if (legal.empty()) {
    if (state.winner() != winner_)
      fail_on_path(state, state.winner() ? "is a win for the other player" : "is a draw");
    return note_win(0);
  }
  Node& node = node_for(state);
  if (node.mark == Mark::kWon) return note_win(node.longest);
  if (node.mark == Mark::kOnPath) fail_on_path(state, "comes again, so play can go round a cycle");
  std::vector<disc::Move> moves;
  if (state.mover == winner_) {
    if (node.line == 0) fail_on_path(state, "has no move in the proof");
    moves.push_back(node.move);
    ++verdict_.positions;
  } else {
    legal.for_each([&](disc::Move move) { moves.push_back(move); });
  }
  node.mark = Mark::kOnPath;
  path_.push_back({state, &node, std::move(moves)});
}

// Records that the state just reached is won in at most so many moves.
void Checker::note_win(std::size_t moves_to_end) {
  if (path_.empty()) {
    verdict_.longest = moves_to_end;
  } else {
    std::uint32_t& longest = path_.back().node->longest;
    longest = std::max(longest, static_cast<std::uint32_t>(moves_to_end + 1));
  }
}

Checker::Node& Checker::node_for(const disc::AnyState& state) {
  Node& node = nodes_[state];
  if (nodes_.size() > most_states_) {
    throw ProofError("the proof is too large: play reaches more than " +
                     std::to_string(most_states_) + " positions");
  }
  return node;
}

// Names the state, and the winner's last move before it, since that may be the wrong one.
void Checker::fail_on_path(const disc::AnyState& state, const std::string& fault) const {
  const std::string message = "'" + text_of(state) + "' " + fault;
  std::string moves;
  for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
    moves.insert(0, " " + start_.token(actions_.index_of(rules_, step->moves[step->tried - 1])));
    if (step->state.mover == winner_ || step + 1 == path_.rend()) {
      moves += " from '" + text_of(step->state) + "'";
      throw ProofError(std::string(message).append("; it is reached by").append(moves),
                       text_of(state), step->node->line);
    }
  }
  throw ProofError(message, text_of(state));
}

std::string Checker::text_of(const disc::AnyState& state) const {
  return disc::write_position(start_.variant(), state);
}

}  // namespace fourfall::proof
