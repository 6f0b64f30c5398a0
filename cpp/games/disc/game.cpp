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
      states_(position ? read_position(variant(), *position) : start_state(rules_),
              !variant().traits.play_always_ends) {
  if (position && state() != start_state(rules_)) set_start_position(Game::position());
}

std::optional<Outcome> Game::outcome() const {
  if (const auto winner = state().winner()) return Outcome{*winner + 1, goal().win_reason};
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

std::string Game::mirrored_position() const {
  const Variant mirror = variant().mirrored();
  return write_position(mirror, mirror_image(AnyRules(mirror), state()));
}

// The part that says how the game is won.
const CatalogueEntry& Game::goal() const {
  const auto& parts = variant().parts;
  const auto own_goal = std::ranges::find_if(
      parts, [](const CatalogueEntry* part) { return part->win_reason != "line"; });
  return own_goal == parts.end() ? *parts.front() : **own_goal;
}

// Whose line decides, from 0. If both players have one, it is the last mover's.
int Game::line_owner() const {
  return has_line(rules_.geometry, state().enemy) ? 1 - state().mover : state().mover;
}

std::vector<std::pair<int, int>> Game::cells_of(Bits128 bits) const {
  const AnyGeometry& geometry = rules_.geometry;
  std::vector<std::pair<int, int>> cells;
  for (; bits; bits = without_lowest(bits)) {
    const int bit = lowest_index(bits);
    cells.emplace_back((bit / geometry.stride) - (geometry.origin / geometry.stride),
                       bit % geometry.stride);
  }
  return cells;
}

std::vector<std::pair<int, int>> Game::winning_cells() const {
  const auto end = outcome();
  if (!end || end->reason != "line") return {};
  return cells_of(discs_in_lines(rules_.geometry, state().discs_of(line_owner())));
}

std::vector<std::pair<int, int>> Game::threat_cells(int player) const {
  if (!rules_.traits.line_wins || outcome()) return {};
  return cells_of(threats(rules_.geometry, state().discs_of(player), state().occupied()));
}

Snapshot Game::snapshot() const {
  const AnyGeometry& geometry = rules_.geometry;
  Snapshot seen{player(), {}};
  const int strips = variant().shape.strips ? 1 : 0;
  for (int row = geometry.rows - 1; row >= 0; --row) {
    for (int column = -strips; column < geometry.columns + strips; ++column) {
      const int bit = bit_index(geometry, column, row);
      seen.cells.emplace_back(has_bit(state().occupied(), bit) ? 1 : 0,
                              has_bit(state().discs_of(0), bit) ? 'x' : 'o');
    }
  }
  rules_.each_part([&](const auto& part) { part.describe(state(), seen.notes); });
  const auto end = outcome();
  if (!end) return seen;
  if (end->winner == kNobody) {
    seen.ending =
        end->reason == "full" ? "the grid is full" : "the position has occurred three times";
  } else if (end->reason == "line" && line_owner() != end->winner - 1) {
    seen.ending = line_owner() == 0 ? "because x has a line" : "because o has a line";
  } else {
    seen.ending = goal().win_words;
  }
  return seen;
}

std::string Game::token(int action) const {
  if (action < std::min(variant().shape.columns, 9))
    return {static_cast<char>('1' + action)};  // most tokens
  const Choice choice = actions_.choice_at(action);
  const std::string word(*variant().move_words[static_cast<int>(choice.kind)]);
  return takes_column(choice.kind) ? word + std::to_string(choice.column + 1) : word;
}

MoveDetails Game::describe(int action) const {
  const Choice choice = actions_.choice_at(action);
  return {std::string(choice.kind == Kind::kDrop
                          ? "drop"
                          : *variant().move_words[static_cast<int>(choice.kind)]),
          takes_column(choice.kind) ? std::optional(choice.column) : std::nullopt};
}

int Game::read_move(std::string_view& word, bool zero_based) const {
  const auto [choice, row, move_word] = read_typed_move(word, variant().shape.columns, zero_based);
  if (choice.kind != Kind::kDrop &&
      variant().move_words[static_cast<int>(choice.kind)] != move_word)
    fail_move(variant().name() + " has no '" + std::string(move_word) + "' move");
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
  const Move move = move_for(choice);
  std::optional<std::string> reason;
  if (rules_.any_part([&](const auto& part) {
        return (reason = part.why_illegal(rules_.geometry, state(), move)).has_value();
      }))
    return *reason;
  if (choice.kind == Kind::kDraw) return "a draw can be claimed only on a full grid";
  const std::string column = "column " + std::to_string(choice.column + 1);
  if (choice.kind == Kind::kPop) {
    if (!has_bit(state().occupied(), move.bit)) return column + " is empty";
    return "the bottom disc of " + column +
           (has_bit(state().own, move.bit) ? " is not the opponent's" : " is the opponent's");
  }
  if (takes_column(choice.kind) && !has_bit(rules_.geometry.cells, move.bit))
    return column + " is full";
  return "the rules do not allow it now";
}

}  // namespace fourfall::disc
