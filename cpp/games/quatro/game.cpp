#include "games/quatro/game.hpp"

#include <cassert>
#include <set>

#include "games/errors.hpp"
#include "games/quatro/position_text.hpp"
#include "games/quatro/typed_move.hpp"

namespace fourfall::quatro {

using Type = Move::Type;

Game::Game(std::shared_ptr<const Variant> shared_variant,
           const std::optional<std::string>& position)
    : fourfall::Game(std::move(shared_variant)),
      rules_(std::make_shared<Rules>(variant())),
      states_{rules_->start()} {
  if (position) start_from(read_position(*rules_, *position));
}

void Game::start_from(const State& start) {
  const std::string text = write_position(*rules_, start);
  set_start_position(text == write_position(*rules_, rules_->start()) ? "" : text);
  states_ = {start};
}

// A view is the masked moves replayed from the masked start, so that it can hold no secret.
std::unique_ptr<fourfall::Game> Game::view(int player) const {
  auto seen = std::make_unique<Game>(*this);
  seen->rewind(0);
  seen->set_seed(std::nullopt);
  seen->start_from(states_.front().seen_by(player - 1));
  for (std::size_t ply = 0; ply < history().size(); ++ply) {
    Move move = move_at(history()[ply].action);
    const bool is_private = move.is_chance() || move.type == Type::kDiscard;
    if (is_private && rules_->hand_concerned(states_[ply]) != player - 1) move.kind = kHidden;
    seen->play_seen(rules_->actions.index_of(move));
  }
  return seen;
}

void Game::play_seen(int action) {
  if (action < 0 || action >= action_count() + std::ssize(Actions::kMaskable) ||
      !could_be_seen(move_at(action))) {
    fail_move("no player could see action " + std::to_string(action) + " here");
  }
  append(move_at(action));
}

// Whether a view's history could hold the move. It is a looser test than `possible_moves`, and only
// keeps a damaged pickle from making an invalid state.
bool Game::could_be_seen(Move move) const {
  const State& now = state();
  if (now.ending != Ending::kNone) return false;
  const int owner = rules_->hand_concerned(now);
  const Tiles copies = move.kind == kHidden ? 0 : rules_->tiles.kind(move.kind).copies;
  const bool unseen = move.kind == kHidden || (now.bag & copies) != 0;
  const bool held = (now.hands[owner] & copies) != 0 || (now.hidden[owner] > 0 && unseen);
  const bool choosing = now.step == quatro::Step::kChoice || now.step == quatro::Step::kDrawn;
  switch (move.type) {
    case Type::kPlace:
      return choosing && held && (fitting_tiles(rules_->tiles, now.grid, move.tray) & copies) != 0;
    case Type::kSwap:
      return now.step == quatro::Step::kSwap;
    case Type::kDiscard:
      return now.step == quatro::Step::kChoice && held;
    case Type::kDraw:
      return now.chance_due() && now.step != quatro::Step::kMinus && unseen;
    case Type::kLose:
      return now.step == quatro::Step::kMinus && held;
    case Type::kPass:
      break;
  }
  return choosing;
}

std::optional<Outcome> Game::outcome() const {
  switch (state().ending) {
    case Ending::kLine:
      return Outcome{rules_->previous_player(state()) + 1, "line"};
    case Ending::kBlocked:
      return Outcome{kNobody, "blocked"};
    case Ending::kStalled:
      return Outcome{kNobody, "stalled"};
    case Ending::kNone:
      break;
  }
  return std::nullopt;
}

std::vector<int> Game::legal_actions() const {
  std::vector<int> actions;
  for (const Move move : possible_moves()) {
    if (move.kind != kHidden) actions.push_back(rules_->actions.index_of(move));
  }
  return actions;
}

std::string Game::position() const { return write_position(*rules_, state()); }

std::vector<std::pair<int, int>> Game::winning_cells() const {
  if (state().ending != Ending::kLine) return {};
  const auto traits_at = [&](int tray, int row) -> Traits {
    const bool inside = tray < kTrays && row >= 0 && row < kTrayRows;
    return inside ? (state().grid.slices[tray] & Slice::of_all(1U << row)).traits() : 0;
  };
  std::set<std::pair<int, int>> cells;
  for (int cell = 0; cell < kTrays * kTrayRows; ++cell) {
    const int tray = cell / kTrayRows;
    const int row = cell % kTrayRows;
    for (const auto& [across, up] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      Traits shared = ~Traits{0};
      for (int place = 0; place < kLine; ++place)
        shared &= traits_at(tray + (place * across), row + (place * up));
      for (int place = 0; place < kLine && shared != 0; ++place)
        cells.emplace(tray + (place * across), row + (place * up));
    }
  }
  return {cells.begin(), cells.end()};
}

int Game::read_move(std::string_view& word, bool zero_based) const {
  return rules_->actions.index_of(
      read_typed_move(rules_->tiles, std::exchange(word, {}), zero_based));
}

// A seed never supplies tiles for a game with hidden hands, which is played with real ones.
std::optional<int> Game::chance_event(Random& random) const {
  if (!state().chance_due() || !hidden_players().empty()) return std::nullopt;
  return rules_->actions.index_of(rules_->chance_event(state(), random));
}

void Game::push(int action) {
  const Move move = move_at(action);
  if (std::ranges::count(possible_moves(), move) == 0) fail_move(why_illegal(move));
  states_.push_back(rules_->after(state(), move));
  unconfirmed_ = 0;
}

void Game::pop() {
  assert(states_.size() > 1);
  states_.pop_back();
  unconfirmed_ = 0;
}

void Game::append(Move move) {
  assert(states_.size() == history().size() + 1);
  const Step step = step_for(rules_->actions.index_of(move));
  states_.push_back(rules_->after(state(), move));
  record(step);
  unconfirmed_ = 0;
}

// As `why_illegal`, when a chance event is due.
std::string Game::why_illegal_event(Move move) const {
  const bool loses = state().step == quatro::Step::kMinus;
  const int owner = rules_->hand_concerned(state());
  const std::string player = "player " + std::to_string(owner + 1);
  if (loses && move.type != Type::kLose)
    return "the next player must first lose a tile, written as in -R3s";
  if (!loses && move.type != Type::kDraw) {
    return std::string("a tile must first be drawn, written as in +R3s") +
           (hand_of(owner) == Hand::kKnown ? "" : ", or +? if it was not seen");
  }
  if (move.kind == kHidden) return player + "'s hand is known, so the tile must be named";
  if (hand_of(owner) == Hand::kHidden)
    return player + "'s hand is hidden, so write " + (loses ? "-?" : "+?");
  const std::string tile = kind_text(rules_->tiles, move.kind);
  return loses ? "the next player does not hold " + tile : tile + " is not in the bag";
}

// The cause of a refusal, in words. The rules have already decided that the move is illegal.
std::string Game::why_illegal(Move move) const {
  const State& now = state();
  const std::string tile = kind_text(rules_->tiles, move.kind);
  if (now.chance_due()) return why_illegal_event(move);
  if (move.is_chance()) return "no chance event is due";
  if (now.step == quatro::Step::kSwap)
    return "two trays must first be swapped, written as in swap2-6";
  if (move.type == Type::kSwap) return "a swap comes only after placing a swap tile";
  const bool hidden = now.hidden[now.player] > 0;
  if (move.kind == kHidden && !hidden) return "the hand is known, so the tile must be named";
  if (move.type != Type::kPass && move.kind != kHidden) {
    const Tiles copies = rules_->tiles.kind(move.kind).copies;
    const bool held = (now.hands[now.player] & copies) != 0;
    if (!held && !hidden) {
      return "the player does not hold " + tile +
             rules_->tiles.suggestion_for(rules_->tiles.kind(move.kind).tile,
                                          now.hands[now.player]);
    }
    if (!held && move.type == Type::kDiscard) return "the hand is hidden, so write discard:?";
    if (!held && (now.bag & copies) == 0) return tile + " is on the grid or in another hand";
  }
  if (move.type != Type::kPlace) {
    return now.step == quatro::Step::kDrawn ? "a player may discard only once a turn"
                                            : "a player with a tile that fits must place one";
  }
  const bool may_be_drawn = now.drawn == kHidden
                                ? (now.bag & rules_->tiles.kind(move.kind).copies) != 0
                                : move.kind == now.drawn;
  if (now.step == quatro::Step::kDrawn && !may_be_drawn) return "only the drawn tile may be placed";
  const std::string tray = "tray " + std::to_string(move.tray + 1);
  return now.grid.heights[move.tray] == kTrayRows
             ? tray + " is full"
             : "in " + tray + ", " + tile + " would touch no tile of its colour or number";
}

}  // namespace fourfall::quatro
