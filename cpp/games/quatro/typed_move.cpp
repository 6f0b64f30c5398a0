#include "games/quatro/typed_move.hpp"

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall::quatro {
namespace {

[[noreturn]] void fail_malformed() {
  fail_notation("a move is one of R3s@4, swap2-6, discard:R3s, pass, +R3s and -R3s");
}

int read_kind(const TileSet& set, std::string_view name) {
  const auto tile = read_tile(name);
  if (!tile) fail_malformed();
  const auto kind = set.find(*tile);
  if (!kind)
    fail_move(tile_text(*tile) + " is not in the list of tiles" + set.suggestion_for(*tile));
  return *kind;
}

// A tile that is drawn, lost or discarded may be one that the writer did not see.
int read_private_kind(const TileSet& set, std::string_view name) {
  return name == "?" ? kHidden : read_kind(set, name);
}

int read_tray(std::string_view number, bool zero_based) {
  const auto given = text::whole_number(number);
  if (!given) fail_malformed();
  const int tray = *given - (zero_based ? 0 : 1);
  if (tray < 0 || tray >= kTrays)
    fail_move(zero_based ? "the trays are 0 to 6" : "the trays are 1 to 7");
  return tray;
}

}  // namespace

Move read_typed_move(const TileSet& set, std::string_view word, bool zero_based) {
  using Type = Move::Type;
  if (text::lowered(word) == "pass") return Move::of(Type::kPass);
  if (text::consume(word, "+")) return Move::of(Type::kDraw, read_private_kind(set, word));
  if (text::consume(word, "-")) return Move::of(Type::kLose, read_private_kind(set, word));
  if (text::consume(word, "discard:"))
    return Move::of(Type::kDiscard, read_private_kind(set, word));
  const bool swap = text::consume(word, "swap");
  const auto parts = text::split(word, swap ? '-' : '@');
  if (parts.size() != 2) fail_malformed();
  const int tray = read_tray(parts[1], zero_based);
  if (!swap) return Move::of(Type::kPlace, read_kind(set, parts[0]), tray);
  const int other = read_tray(parts[0], zero_based);
  if (other == tray) fail_move("a swap needs two different trays");
  return Move::of(Type::kSwap, 0, std::min(tray, other), std::max(tray, other));
}

}  // namespace fourfall::quatro
