#include "games/disc/game.hpp"

#include "games/disc/position_text.hpp"
#include "games/disc/typed_move.hpp"
#include "games/errors.hpp"

namespace fourfall::disc {

Game::Game(std::shared_ptr<const Variant> shared_variant,
           const std::optional<std::string>& position)
    : fourfall::Game(std::move(shared_variant)),
      rules_(variant()),
      actions_(variant()),
      states_(position ? read_position(variant(), *position) : start_state(variant()),
              variant().can_repeat()) {
  if (position && state() != start_state(variant())) set_start_position(Game::position());
}

std::optional<Outcome> Game::outcome() const {
  if (const auto winner = state().winner())
    return Outcome{*winner + 1, rules_.pop10 ? "target" : "line"};
  if (state().status == Status::kDrawn)
    return Outcome{kNobody, ended_by_repetition() ? "repetition" : "full"};
  if (rules_.moves(state()).empty()) return Outcome{kNobody, "full"};
  return std::nullopt;
}

bool Game::ended_by_repetition() const {
  return state().status == Status::kDrawn &&
         actions_.choice_at(history().back().action).kind != Kind::kDraw;
}

std::vector<int> Game::legal_actions() const {
  std::vector<int> actions;
  rules_.moves(state()).for_each(
      [&](Move move) { actions.push_back(actions_.index_of(rules_, move)); });
  return actions;
}

std::string Game::position() const { return write_position(variant(), state()); }

std::vector<std::pair<int, int>> Game::winning_cells() const {
  std::vector<std::pair<int, int>> cells;
  const auto end = outcome();
  if (!end || end->reason != "line") return cells;
  const AnyGeometry& geometry = rules_.geometry;
  for (Bits128 line = discs_in_lines(geometry, state().discs_of(end->winner - 1)); line;
       line = without_lowest(line)) {
    const int bit = lowest_index(line);
    cells.emplace_back((bit / geometry.stride) - (geometry.origin / geometry.stride),
                       bit % geometry.stride);
  }
  return cells;
}

int Game::read_move(std::string_view& word, bool zero_based) const {
  const auto [choice, row] = read_typed_move(word, variant().shape.columns, zero_based);
  if (!actions_.has(choice.kind)) {
    fail_move(variant().name() + " has no '" +
              std::string(kKindNames[static_cast<int>(choice.kind)]) + "' move");
  }
  if (row && rules_.moves(state()).contains(move_for(choice))) {
    const int landing_row = move_for(choice).bit % rules_.geometry.stride;
    if (*row != landing_row) fail_move("the disc lands in row " + std::to_string(landing_row + 1));
  }
  return actions_.index_of(choice);
}

void Game::push(int action) {
  const Choice choice = actions_.choice_at(action);
  const Move move = move_for(choice);
  if (!rules_.moves(state()).contains(move)) fail_move(why_illegal(choice));
  states_.push(rules_.after(state(), move));
}

// Only puts a refusal into words; the rules have already decided it.
std::string Game::why_illegal(Choice choice) const {
  const AnyState& now = state();
  const std::string column = "column " + std::to_string(choice.column + 1);
  const Move move = move_for(choice);
  const std::string pending(kKindNames[static_cast<int>(now.pending)]);
  if (now.follow_up_due() &&
      choice.kind != (now.pending == Kind::kBomb ? Kind::kPop : Kind::kDrop)) {
    return "the " + pending + "'s follow-up is due: " +
           (now.pending == Kind::kBomb ? "a pop of an opponent's disc" : "an ordinary drop") +
           ", or pass";
  }
  if (now.filling && choice.kind != Kind::kDrop) return "the grid is still being filled";
  if (now.holding != kNotHolding && choice.kind != Kind::kDrop)
    return "the held disc must be dropped first";
  if (choice.kind == Kind::kDraw) return "a draw can be claimed only on a full grid";
  if (choice.kind == Kind::kPass)
    return rules_.pop10 ? "a player who can pop may not pass" : "only a follow-up can be passed";
  if (choice.kind == Kind::kPop) {
    if (!rules_.popout && !rules_.pop10 && !now.follow_up_due())
      return "without popout, only a bomb allows a pop";
    if (!has_bit(now.occupied(), move.bit)) return column + " is empty";
    return "the bottom disc of " + column +
           (now.follow_up_due() ? " is not the opponent's" : " is the opponent's");
  }
  if (rules_.pop10 && !now.filling && now.holding == kNotHolding)
    return "a pop is due, as no disc is held";
  if (!has_bit(rules_.geometry.cells, move.bit)) return column + " is full";
  if (now.filling) return "the lowest row must be filled first";
  if (rules_.pop10) return "the held disc must go into another column while one has room";
  if (now.follow_up_due()) return "the drop after a wall may not complete a line";
  if ((now.powers[now.mover] & power_bit(choice.kind)) == 0) {
    return "the " + std::string(kKindNames[static_cast<int>(choice.kind)]) + " has been used";
  }
  return "a wall may not complete a line";
}

}  // namespace fourfall::disc
