// Quatro's tiles and their names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfall::quatro {

inline constexpr int kColours = 4;
inline constexpr int kNumbers = 10;
inline constexpr int kMinTiles = 12;
inline constexpr int kMaxTiles = 64;
inline constexpr int kMaxPlayers = 4;

enum class Effect : std::uint8_t { kNone, kSwap, kPush, kMinus };

struct Tile {
  std::uint8_t colour = 0;  // red, green, yellow, blue
  std::uint8_t number = 0;
  Effect effect = Effect::kNone;

  friend bool operator==(const Tile&, const Tile&) = default;
};

// Reads a name such as "R3s", in any letter case.
std::optional<Tile> read_tile(std::string_view name);
std::string tile_text(Tile tile);

// Reads the option `tiles`: names joined by dots. Throws a variant error.
std::vector<Tile> read_tile_list(std::string_view list);
std::string tile_list_text(const std::vector<Tile>& tiles);

// The usual 44 tiles. The rulebook does not list them, so these are from shengguo2026/UnoFamily.
std::vector<Tile> default_tiles();

}  // namespace fourfall::quatro
