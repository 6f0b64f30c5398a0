// Sequences of moves as people type them: 4453, [4, 4, 5, 3], "1. d d 2. e c", 1) D1 d2.
#pragma once

#include <string>
#include <string_view>

#include "games/errors.hpp"
#include "games/game.hpp"

namespace fourfall {

inline constexpr std::size_t kMaxTokenBytes = std::size_t{1} << 20;

struct MoveSyntax {
  bool zero_based = false;
  bool any_numbering = false;  // else move numbers must count up, each before a move
};

// Plays every move of `moves`, or throws an error that names the move, its place and the cause and
// leaves the game as it was. A lone "-" is no moves. A seeded game supplies the chance events that
// `moves` leaves out.
void play_moves(Game& game, std::string_view moves, MoveSyntax syntax);

// Throws `error`, which `game` raised for an action, with the move's number. `token` is empty if
// the variant has no such action.
[[noreturn]] void fail_action(const Game& game, const InputError& error, const std::string& action,
                              const std::string& token);

// The tokens from move `first` on, with the number of each new round before its first: "2. pop4".
std::string numbered_moves(const Game& game, std::size_t first);

std::string joined_moves(const Game& game, const std::string& separator);

}  // namespace fourfall
