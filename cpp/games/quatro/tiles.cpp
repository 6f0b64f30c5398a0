#include "games/quatro/tiles.hpp"

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall::quatro {

std::optional<Tile> read_tile(std::string_view name) {
  if (name.size() < 2 || name.size() > 3 || !text::is_digit(name[1])) return std::nullopt;
  const std::size_t colour = std::string_view("rgyb").find(text::to_lower(name[0]));
  const std::size_t effect =
      name.size() == 2 ? 0 : std::string_view(" spm").find(text::to_lower(name[2]), 1);
  if (colour == std::string_view::npos || effect == std::string_view::npos) return std::nullopt;
  return Tile{static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(name[1] - '0'),
              static_cast<Effect>(effect)};
}

std::string tile_text(Tile tile) {
  std::string name{"RGYB"[tile.colour], static_cast<char>('0' + tile.number)};
  if (tile.effect != Effect::kNone) name += " spm"[static_cast<int>(tile.effect)];
  return name;
}

std::vector<Tile> read_tile_list(std::string_view list) {
  std::vector<Tile> tiles;
  for (const std::string_view name : text::split(list, '.')) {
    const auto tile = read_tile(name);
    if (!tile)
      fail_variant(text::quoted(name) +
                   " is not a tile: write a colour (R, G, Y, B), a digit and maybe an action (s, "
                   "p, m), as in R3s");
    tiles.push_back(*tile);
  }
  if (tiles.size() < kMinTiles || tiles.size() > kMaxTiles) {
    fail_variant("tiles must list 12 to 64 tiles, not " + std::to_string(tiles.size()));
  }
  return tiles;
}

std::string tile_list_text(const std::vector<Tile>& tiles) {
  std::vector<std::string> names;
  names.reserve(tiles.size());
  for (const Tile tile : tiles) names.push_back(tile_text(tile));
  return text::joined(names, ".");
}

std::vector<Tile> default_tiles() {
  return read_tile_list(
      "R0.R1s.R1p.R2.R2m.R3s.R3p.R4.R4s.R5.R5m.G0m.G1.G1s.G2.G2s.G3.G3p.G4.G4m.G5s.G5p."
      "Y0s.Y1.Y1m.Y2.Y2p.Y3.Y3m.Y4s.Y4p.Y5.Y5s.B0.B1.B1m.B2s.B2p.B3.B3s.B4s.B4p.B5.B5m");
}

}  // namespace fourfall::quatro
