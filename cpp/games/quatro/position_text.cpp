#include "games/quatro/position_text.hpp"

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall::quatro {
namespace {

using text::quoted;

// The name of each Step in the field `pending`.
constexpr std::array<std::string_view, 7> kStepNames{"",       "swap",  "drawn", "deal",
                                                     "redraw", "minus", "refill"};

std::string list_text(const std::vector<std::string>& tiles) {
  return tiles.empty() ? "-" : text::joined(tiles, ",");
}

std::vector<std::string_view> tile_names(std::string_view list) {
  return list == "-" ? std::vector<std::string_view>{} : text::split(list, ',');
}

std::vector<std::string_view> lists_of(std::string_view lists, int expected,
                                       const std::string& what, const std::string& hint = "") {
  auto pieces = text::split(lists, '/');
  if (std::ssize(pieces) != expected) {
    fail_position("expected " + std::to_string(expected) + " " + what + " joined by '/', not " +
                  std::to_string(pieces.size()) + hint);
  }
  return pieces;
}

int read_kind(const Rules& rules, std::string_view name) {
  const auto tile = read_tile(name);
  if (!tile) fail_position(quoted(name) + " is not a tile such as R3s; write '-' for none");
  const auto kind = rules.tiles.find(*tile);
  if (!kind)
    fail_position(tile_text(*tile) + " is not in the list of tiles" +
                  rules.tiles.suggestion_for(*tile) + "; the option tiles= replaces the list");
  return *kind;
}

Tiles take_from_bag(const Rules& rules, State& state, std::string_view name) {
  const int kind = read_kind(rules, name);
  const Tiles tile = lowest_bit(state.bag & rules.tiles.kind(kind).copies);
  if (tile == 0)
    fail_position("there are more copies of " + kind_text(rules.tiles, kind) +
                  " than the list of tiles has");
  state.bag ^= tile;
  return tile;
}

void read_trays(const Rules& rules, State& state, std::string_view trays) {
  int tray = 0;
  for (const std::string_view list : lists_of(trays, kTrays, "trays")) {
    const auto names = tile_names(list);
    if (names.size() > kTrayRows)
      fail_position("tray " + std::to_string(tray + 1) + " holds more than six tiles");
    for (const std::string_view name : names)
      state.grid.stack(rules.tiles, tray, lowest_index(take_from_bag(rules, state, name)));
    ++tray;
  }
}

void read_hands(const Rules& rules, State& state, std::string_view hands) {
  int owner = 0;
  for (const std::string_view list : lists_of(hands, rules.players, "hands",
                                              "; add /?,?,? for each hand that you cannot see, or "
                                              "set their number with quatro:players=N")) {
    const auto names = tile_names(list);
    if (names.size() > kHandSize)
      fail_position("player " + std::to_string(owner + 1) + " holds more than three tiles");
    for (const std::string_view name : names) {
      if (name == "?") {
        ++state.hidden[owner];
      } else {
        state.hands[owner] |= take_from_bag(rules, state, name);
      }
    }
    ++owner;
  }
  if (state.bag_size() < 0) fail_position("more tiles are hidden than the list of tiles has left");
}

void read_drawn(const Rules& rules, State& state, std::string_view name) {
  state.drawn = static_cast<std::uint8_t>(name == "?" ? kHidden : read_kind(rules, name));
  const bool held = state.drawn == kHidden
                        ? state.hidden[state.player] > 0
                        : (state.hands[state.player] & rules.tiles.kind(state.drawn).copies) != 0;
  if (!held)
    fail_position("the drawn tile, " + kind_text(rules.tiles, state.drawn) +
                  ", is not in the player's hand");
}

void read_pending(const Rules& rules, State& state, std::string_view pending) {
  if (text::consume(pending, "drawn:")) {
    state.step = Step::kDrawn;
    return read_drawn(rules, state, pending);
  }
  const std::string name = text::lowered(pending);
  const auto index = static_cast<std::size_t>(
      std::find(kStepNames.begin() + 1, kStepNames.end(), name) - kStepNames.begin());
  if (index == kStepNames.size() || name == "drawn") {
    fail_position("pending must be deal, swap, redraw, drawn:TILE, minus or refill, not " +
                  quoted(pending));
  }
  state.step = static_cast<Step>(index);
  if (state.step == Step::kRedraw || state.step == Step::kRefill) {
    if (state.hand_size(state.player) == kHandSize)
      fail_position("a " + name + " cannot be due with a full hand");
    if (state.bag_size() == 0) fail_position("a " + name + " cannot be due with an empty bag");
  } else if (state.step == Step::kMinus) {
    if (state.hand_size(rules.next_player(state)) < 2)
      fail_position("a minus cannot be due when the next player holds under two tiles");
  } else if (state.step == Step::kDeal) {
    if (state.grid.heights != Grid{}.heights)
      fail_position("the deal cannot be due once tiles are placed");
    if (rules.hand_concerned(state) == rules.players)
      fail_position("the deal cannot be due when all hands are full");
    if (state.player != 0) fail_position("during the deal it is player 1's turn");
  }
}

}  // namespace

std::string write_position(const Rules& rules, const State& state) {
  const auto name = [&](int tile_index) {
    return kind_text(rules.tiles, rules.tiles.kind_of(tile_index));
  };
  std::vector<std::string> trays;
  for (int tray = 0; tray < kTrays; ++tray) {
    std::vector<std::string> tiles(state.grid.heights[tray]);
    for (std::size_t row = 0; row < tiles.size(); ++row)
      tiles[row] = name(state.grid.tiles[tray][row]);
    trays.push_back(list_text(tiles));
  }
  std::vector<std::string> hands;
  for (int owner = 0; owner < rules.players; ++owner) {
    std::vector<std::string> tiles;
    for (Tiles hand = state.hands[owner]; hand != 0; hand = without_lowest(hand))
      tiles.push_back(name(lowest_index(hand)));
    tiles.insert(tiles.end(), state.hidden[owner], "?");
    hands.push_back(list_text(tiles));
  }
  std::string position = text::joined(trays, "/") + " " + std::to_string(state.player + 1) +
                         " hands=" + text::joined(hands, "/");
  if (state.step != Step::kChoice)
    position += " pending=" + std::string(kStepNames[static_cast<int>(state.step)]);
  if (state.step == Step::kDrawn) position += ":" + kind_text(rules.tiles, state.drawn);
  if (state.idle > 0) position += " idle=" + std::to_string(state.idle);
  return position;
}

State read_position(const Rules& rules, std::string_view position) {
  const auto words = text::words(position);
  if (words.size() < 3)
    fail_position(
        "expected the trays, the player to move and the hands, as in '-/-/G1/R1s,R4/-/-/- 2 "
        "hands=?,?,?/G2,Y3m,B0'");
  State state = rules.start();
  state.step = Step::kChoice;
  read_trays(rules, state, words[0]);
  const int turn = text::whole_number(words[1]).value_or(0);
  if (turn < 1 || turn > rules.players)
    fail_position("the player to move must be from 1 to " + std::to_string(rules.players) +
                  ", not " + quoted(words[1]));
  state.player = static_cast<std::uint8_t>(turn - 1);

  auto fields = text::position_fields(std::span(words).subspan(2));
  const auto hands = text::take_field(fields, "hands");
  if (!hands) fail_position("the field hands= is missing");
  read_hands(rules, state, *hands);
  if (const auto pending = text::take_field(fields, "pending"))
    read_pending(rules, state, *pending);
  if (const auto idle = text::take_field(fields, "idle")) {
    const int count = text::whole_number(*idle).value_or(-1);
    if (count < 0 || count > kIdleTurnsToDraw)
      fail_position("idle must be from 0 to 40, not " + quoted(*idle));
    state.idle = static_cast<std::uint8_t>(count);
  }
  if (!fields.empty()) fail_position("quatro has no field " + quoted(fields.begin()->first));
  if (state.step == Step::kChoice) state.ending = rules.judge(state);
  // Only a player's action is judged, so play would go on past the line, for the next player to
  // win.
  if (state.step != Step::kChoice && state.step != Step::kSwap && state.step != Step::kDrawn &&
      has_line(state.grid))
    fail_position("no tile can be due to be drawn or lost once the trays hold a line");
  assert(rules.is_valid(state));
  return state;
}

}  // namespace fourfall::quatro
