// The members of a Quatro game that give its position and its moves as plain values.
#include <algorithm>

#include "games/quatro/game.hpp"
#include "games/quatro/position_text.hpp"

namespace fourfall::quatro {
namespace {

std::string step_in_words(const TileSet& set, const State& state) {
  // By Step.
  constexpr std::array kWords{"",
                              "two trays must be swapped",
                              "",
                              "the tiles are being dealt",
                              "a tile is to be drawn for the discard",
                              "the next player is to lose a tile",
                              "the hand is to be refilled"};
  if (state.step == quatro::Step::kDrawn)
    return "the drawn tile, " + kind_text(set, state.drawn) + ", may be placed";
  return kWords[static_cast<int>(state.step)];
}

}  // namespace

Snapshot Game::snapshot() const {
  const TileSet& set = rules_->tiles;
  const State& now = state();
  Snapshot seen{player(), {}};
  for (int row = kTrayRows - 1; row >= 0; --row) {
    for (int tray = 0; tray < kTrays; ++tray)
      seen.cells.push_back(row < now.grid.heights[tray]
                               ? kind_text(set, set.kind_of(now.grid.tiles[tray][row]))
                               : "");
  }
  for (int owner = 0; owner < rules_->players; ++owner) {
    auto& hand = seen.hands.emplace_back();
    for (Tiles tiles = now.hands[owner]; tiles != 0; tiles = without_lowest(tiles))
      hand.push_back(kind_text(set, set.kind_of(lowest_index(tiles))));
    hand.insert(hand.end(), now.hidden[owner], "?");
  }
  const std::string idle_limit = std::to_string(kIdleTurnsToDraw);
  if (now.step != quatro::Step::kChoice) seen.notes.push_back(step_in_words(set, now));
  if (now.idle > 0)
    seen.notes.push_back("turns without a new tile: " + std::to_string(now.idle) + " of " +
                         idle_limit);
  if (now.ending == Ending::kLine) seen.ending = "with a line";
  if (now.ending == Ending::kBlocked) seen.ending = "no tile fits";
  if (now.ending == Ending::kStalled) seen.ending = idle_limit + " turns have added no tile";
  return seen;
}

std::string Game::mirrored_position() const {
  State image = state();
  for (int tray = 0; tray < kTrays / 2; ++tray) image.grid.swap_trays(tray, kTrays - 1 - tray);
  return write_position(*rules_, image);
}

std::vector<int> Game::winning_actions() const {
  const auto wins = [&](const State& from, Move move) {
    return rules_->after(from, move).ending == Ending::kLine;
  };
  std::vector<int> found;
  if (state().chance_due() || state().hidden[state().player] > 0) return found;
  for (const Move move : rules_->moves(state())) {
    const State next = rules_->after(state(), move);
    if (next.ending == Ending::kLine ||
        (next.step == quatro::Step::kSwap &&
         std::ranges::any_of(kSwaps, [&](Move swap) { return wins(next, swap); })))
      found.push_back(rules_->actions.index_of(move));
  }
  return found;
}

MoveDetails Game::describe(int action) const {
  constexpr std::array kKindNames{"place", "swap", "discard", "pass", "draw", "lose"};  // by type
  const Move move = move_at(action);
  MoveDetails details{kKindNames[static_cast<int>(move.type)]};
  if (move.type == Move::Type::kPlace || move.type == Move::Type::kSwap) details.column = move.tray;
  if (move.type == Move::Type::kSwap) {
    details.other_column = move.other_tray;
  } else if (move.type != Move::Type::kPass) {
    details.tile = kind_text(rules_->tiles, move.kind);
  }
  return details;
}

}  // namespace fourfall::quatro
