// A game and its options, as named by text such as "popout+five:size=6x5".
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "board/geometry.hpp"
#include "games/quatro/tiles.hpp"

namespace fourfall {

inline constexpr int kWidestWithSingleDigits = 9;

struct Variant {
  static constexpr int kDefaultTarget = 10;

  // The rule parts. With none of them, and no strips, the game is classic.
  bool popout = false;
  bool powerup = false;
  bool pop10 = false;
  bool quatro = false;

  Shape shape;
  bool draw_on_full = false;
  std::array<int, 2> strip_bottoms{0, 1};  // the owner of the lowest left and right disc; 0 is x
  int target = kDefaultTarget;
  int players = 2;
  std::vector<quatro::Tile> tiles;

  // Throws a variant error that says what is wrong and suggests the nearest valid text.
  static Variant parse(std::string_view text);

  // The canonical text, with defaults left out.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string strips_text() const {
    return {"xo"[strip_bottoms[0]], "xo"[strip_bottoms[1]]};
  }

  // Whether every move is a single digit, so that a game needs no separators.
  [[nodiscard]] bool has_digit_runs() const {
    return drops_only() && shape.columns <= kWidestWithSingleDigits;
  }

  [[nodiscard]] bool is_disc_game() const { return !quatro; }

  // Throws a variant error unless positions have scores.
  void require_scores() const;

  // What the searches may assume.
  [[nodiscard]] bool drops_only() const { return !popout && !powerup && !pop10 && !quatro; }
  [[nodiscard]] bool can_repeat() const { return popout || pop10; }
  [[nodiscard]] bool mirror_symmetric() const {
    return !shape.strips || strip_bottoms[0] == strip_bottoms[1];
  }

  friend bool operator==(const Variant&, const Variant&) = default;
};

}  // namespace fourfall
