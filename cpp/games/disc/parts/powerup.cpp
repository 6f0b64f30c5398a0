// Power Up in words: its fields in position text, its status lines and its refusals.
#include "games/disc/parts/powerup.hpp"

namespace fourfall::disc {
namespace {

constexpr std::string_view kPowerLetters = "awdb";

std::string powers_text(int powers) {
  std::string letters;
  for (std::size_t i = 0; i < kPowerLetters.size(); ++i) {
    if ((powers >> i & 1) != 0) letters += kPowerLetters[i];
  }
  return letters.empty() ? "-" : letters;
}

int read_powers(std::string_view letters) {
  if (letters == "-") return 0;
  int powers = 0;
  for (const char letter : letters) {
    const std::size_t index = kPowerLetters.find(letter);
    if (index == std::string_view::npos || (powers >> index & 1) != 0) {
      fail_position(
          "a player's powers are the letters a, w, d and b, each at most once, or '-', not " +
          text::quoted(letters));
    }
    powers |= 1 << index;
  }
  if (powers == 0) fail_position("write '-' for a player who has no power disc left");
  return powers;
}

}  // namespace

std::optional<std::string> PowerUp::why_illegal(const AnyGeometry& geometry, const AnyState& state,
                                                Move move) const {
  const bool due = follow_up_due(state);
  if (due && move.kind != (pending(state) == kBomb ? Kind::kPop : Kind::kDrop)) {
    return "the " + std::string(word_of(pending(state))) + "'s follow-up is due: " +
           (pending(state) == kBomb ? "a pop of an opponent's disc" : "an ordinary drop") +
           ", or pass";
  }
  if (move.kind == Kind::kPass) return "only a follow-up can be passed";
  if (move.kind == Kind::kPop && !due && !own_pops_)
    return "without popout, only a bomb allows a pop";
  if (move.kind == Kind::kPop || !takes_column(move.kind) || !has_bit(geometry.cells, move.bit))
    return std::nullopt;
  if (due) return "the drop after a wall may not complete a line";
  if ((unused(state, state.mover) & bit_of(move.kind)) == 0)
    return "the " + std::string(word_of(move.kind)) + " has been used";
  return "a wall may not complete a line";
}

std::string PowerUp::write_fields(const AnyState& state) {
  return " powers=" + powers_text(state.get(unused_field(0))) + "," +
         powers_text(state.get(unused_field(1))) +
         (follow_up_due(state) ? " pending=" + std::string(word_of(pending(state))) : "");
}

void PowerUp::read_fields(const AnyGeometry& /*geometry*/, text::Fields& fields, AnyState& state) {
  if (const auto powers = text::take_field(fields, "powers")) {
    const auto both = text::for_both_players("powers", *powers);
    for (int player = 0; player < 2; ++player)
      state.set(unused_field(player), read_powers(both[player]));
  }
  const auto word = text::take_field(fields, "pending");
  if (!word) return;
  for (const Kind power : {kWall, kDouble, kBomb}) {
    if (*word == word_of(power)) state.set(kPending, static_cast<int>(power));
  }
  if (!follow_up_due(state))
    fail_position("pending must be wall, double or bomb, not " + text::quoted(*word));
  if ((unused(state, state.mover) & bit_of(pending(state))) != 0)
    fail_position("the " + std::string(*word) + " is pending, but powers lists it as unused");
}

void PowerUp::describe(const AnyState& state, std::vector<std::string>& lines) {
  constexpr std::array kFollowUps{"", "a drop that completes no line", "a second drop",
                                  "a pop of an opponent's disc"};
  if (follow_up_due(state)) {
    lines.push_back("after the " + std::string(word_of(pending(state))) + ": " +
                    kFollowUps[index_of(pending(state))] + ", or pass");
  }
  for (int player = 0; player < 2; ++player) {
    std::vector<std::string> words;
    for (const Kind power : kPowers) {
      if ((unused(state, player) & bit_of(power)) != 0) words.emplace_back(word_of(power));
    }
    lines.push_back((player == 0 ? "x's power discs: " : "o's power discs: ") +
                    (words.empty() ? "none" : text::joined(words, ", ")));
  }
}

}  // namespace fourfall::disc
