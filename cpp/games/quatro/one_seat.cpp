// A game of Quatro as it is recorded from one seat at a table, where the other hands are hidden.
//
// What happens to a hidden hand is written as a masked move (+?, -? or discard:?), or is left out.
// A draw or a loss that is left out is supplied here. A discard needs none: with the draw that
// follows it, it leaves the hand's size as it was.
#include <algorithm>

#include "games/errors.hpp"
#include "games/quatro/game.hpp"

namespace fourfall::quatro {

// A hand that is empty for the moment is still what it last was.
Game::Hand Game::hand_of(int owner) const {
  const auto past = std::find_if(states_.rbegin(), states_.rend(),
                                 [&](const State& each) { return each.hand_size(owner) > 0; });
  if (past == states_.rend()) return Hand::kNotDealt;
  if (past->hidden[owner] == 0) return Hand::kKnown;
  return past->hands[owner] == 0 ? Hand::kHidden : Hand::kMixed;
}

std::vector<int> Game::hidden_players() const {
  std::vector<int> players;
  for (int owner = 0; owner < rules_->players; ++owner) {
    const Hand hand = hand_of(owner);
    if (hand == Hand::kHidden || hand == Hand::kMixed) players.push_back(owner + 1);
  }
  return players;
}

// Every move that some deal of the hidden tiles would allow, in the order of their actions. The
// masked move, if there is one, comes last.
std::vector<Move> Game::possible_moves() const {
  const State& now = state();
  std::vector<Move> moves;
  if (now.ending != Ending::kNone) return moves;
  if (now.chance_due()) {
    const int owner = rules_->hand_concerned(now);
    const Hand hand = hand_of(owner);
    const bool loses = now.step == quatro::Step::kMinus;
    const Move::Type type = loses ? Move::Type::kLose : Move::Type::kDraw;
    const Tiles named = loses ? now.hands[owner] : now.bag;
    rules_->tiles.for_each_kind(hand == Hand::kHidden ? 0 : named,
                                [&](int kind) { moves.push_back(Move::of(type, kind)); });
    if (hand != Hand::kKnown) moves.push_back(Move::of(type, kHidden));
    return moves;
  }
  if (Rules::moves_are_hidden(now)) return choices_of_hidden_hand();
  rules_->moves(now).for_each([&](Move move) { moves.push_back(move); });
  return moves;
}

std::vector<Move> Game::choices_of_hidden_hand() const {
  const State& now = state();
  const TileSet& set = rules_->tiles;
  const bool first_choice = now.step == quatro::Step::kChoice;
  const Tiles known = first_choice ? now.hands[now.player] : 0;
  std::vector<Move> moves;
  set.for_each_kind(known | now.bag, [&](int kind) {
    for (int tray = 0; tray < kTrays; ++tray) {
      if ((fitting_tiles(set, now.grid, tray) & set.kind(kind).copies) != 0)
        moves.push_back(Move::of(Move::Type::kPlace, kind, tray));
    }
  });
  if (!first_choice) {
    moves.push_back(Move::of(Move::Type::kPass));
    return moves;
  }
  const Tiles fitting = fitting_anywhere(set, now.grid);
  const bool may_be_stuck =
      (known & fitting) == 0 && count_bits(now.bag & ~fitting) >= now.hidden[now.player];
  if (!may_be_stuck) return moves;
  set.for_each_kind(known,
                    [&](int kind) { moves.push_back(Move::of(Move::Type::kDiscard, kind)); });
  moves.push_back(Move::of(Move::Type::kPass));
  moves.push_back(Move::of(Move::Type::kDiscard, kHidden));
  return moves;
}

// The draw or the loss that is due, if it concerns a hidden hand.
std::optional<Move> Game::unseen_event() const {
  const State& now = state();
  if (!now.chance_due() || hand_of(rules_->hand_concerned(now)) != Hand::kHidden)
    return std::nullopt;
  return Move::of(now.step == quatro::Step::kMinus ? Move::Type::kLose : Move::Type::kDraw,
                  kHidden);
}

void Game::play_unseen_events() {
  int supplied = unconfirmed_;
  for (; const auto event = unseen_event(); ++supplied) append(*event);
  unconfirmed_ = supplied;
}

// A move that comes after the deal of just one hand shows that the others were dealt unseen. It
// must be in one list with that deal: by itself, it is a slip in a game that is being dealt in
// full.
void Game::finish_deal_unseen() {
  if (!has_hidden_tiles() && history().size() == list_start_) return;
  int known = 0;
  for (int owner = 0; owner < rules_->players; ++owner) {
    const Hand hand = hand_of(owner);
    if (hand == Hand::kKnown && state().hand_size(owner) < kHandSize) return;
    known += hand == Hand::kKnown ? 1 : 0;
  }
  if (known != 1) return;
  seat_was_assumed_ = !has_hidden_tiles() && start_position().empty();
  while (state().step == quatro::Step::kDeal) append(Move::of(Move::Type::kDraw, kHidden));
}

void Game::play_written(int action) {
  const Move move = move_at(action);
  if (unconfirmed_ > 0 && history()[history().size() - unconfirmed_].action == action) {
    --unconfirmed_;
    return;
  }
  if (!move.is_chance() && state().step == quatro::Step::kDeal) finish_deal_unseen();
  // In the deal, a named tile comes after a hidden hand's draws. Later it can come after its
  // losses.
  while (const auto event = unseen_event()) {
    const bool skips_it = !move.is_chance() || move.type != event->type ||
                          (state().step == quatro::Step::kDeal && move.kind != kHidden);
    if (!skips_it) break;
    append(*event);
  }
  if (move.kind != kHidden) return play(action);
  if (outcome()) fail_move("the game is over");
  if (std::ranges::count(possible_moves(), move) == 0) fail_move(why_illegal(move));
  append(move);
}

// Three draws and then a move do not say whose the three tiles are. They are taken for the first
// player's, and if the moves then fail, for each later player's in turn.
void Game::play_list(const std::function<void(fourfall::Game&)>& play_all) {
  const int unconfirmed = unconfirmed_;
  list_start_ = history().size();
  seat_was_assumed_ = false;
  try {
    play_all(*this);
  } catch (const InputError& error) {
    unconfirmed_ = unconfirmed;
    if (!seat_was_assumed_) throw;
    play_from_later_seat(play_all, error);
  }
}

// If no seat will do, it throws the error of the one that gets furthest.
void Game::play_from_later_seat(const std::function<void(fourfall::Game&)>& play_all,
                                InputError furthest) {
  for (int seat = 1; seat < rules_->players; ++seat) {
    Game trial(*this);
    trial.rewind(0);
    for (int draw = 0; draw < seat * kHandSize; ++draw)
      trial.append(Move::of(Move::Type::kDraw, kHidden));
    for (const auto& step : history()) trial.append(move_at(step.action));
    try {
      play_all(trial);
    } catch (const InputError& error) {
      if (error.offset > furthest.offset) furthest = error;
      continue;
    }
    rewind(0);
    for (const auto& step : trial.history()) append(move_at(step.action));
    return;
  }
  throw InputError(furthest);
}

}  // namespace fourfall::quatro
