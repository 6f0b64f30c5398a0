#include "text/move_list.hpp"

#include <algorithm>

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall {
namespace {

constexpr bool is_separator(char c) {
  return text::is_space(c) || c == ',' || c == ';' || c == '|' || c == '[' || c == ']' ||
         c == '"' || c == '\'';
}

// A semicolon parts the moves of "4;4;5", but in "4 4 ; bad" it starts a comment, whose letters
// must not be played as columns.
bool semicolon_starts_comment(std::string_view moves) {
  if (moves.find(';') == std::string_view::npos) return false;
  for (std::size_t start = 0, end = 0; start < moves.size(); start = end + 1) {
    end = std::min(moves.find(';', start), moves.size());
    const std::string piece = text::lowered(text::trimmed(moves.substr(start, end - start)));
    const bool one_move = piece.size() < 2 || piece == "pass" || piece == "draw" ||
                          std::ranges::any_of(piece, text::is_digit);
    if (!one_move || std::ranges::any_of(piece, text::is_space)) return true;
  }
  return false;
}

class MoveListReader {
 public:
  MoveListReader(Game& game, std::string_view moves, MoveSyntax syntax)
      : game_(game), moves_(moves), syntax_(syntax), first_ply_(game.history().size()) {}

  void play_all() {
    std::string_view rest = text::trimmed(moves_);
    if (rest == "-") return;
    if (rest.starts_with('(') && rest.ends_with(')')) rest = rest.substr(1, rest.size() - 2);
    try {
      if (semicolon_starts_comment(rest)) {
        token_ = rest.substr(rest.find(';'), 1);
        fail_notation("it starts a comment, which only a record can hold");
      }
      while (!rest.empty()) {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if(rest, is_separator) - rest.begin());
        if (length > 0) play_word(rest.substr(0, length));
        rest.remove_prefix(std::min(length + 1, rest.size()));
      }
      if (number_awaits_move_) fail_notation("no move follows this move number");
    } catch (const InputError& error) {
      throw_in_context(error);
    }
  }

 private:
  void play_word(std::string_view word) {
    token_ = word;
    unread_ = {};
    if (word.size() > kMaxTokenBytes) fail_notation("a token is longer than the limit of 1 MiB");
    if (word == "1-0" || word == "0-1" || word == "1/2-1/2")
      fail_notation("it is a result, which only a record can hold");
    unread_ = word;
    skip_move_number();
    while (!unread_.empty()) {
      token_ = unread_;
      number_awaits_move_ = false;
      const int action = game_.read_move(unread_, syntax_.zero_based);
      if (!game_.is_chance(action)) game_.play_chance_events();
      game_.play_written(action);
    }
  }

  void skip_move_number() {
    std::string_view rest = unread_;
    if (rest == "...") unread_ = {};  // as in "1. ... 4"
    const auto number = text::consume_number(rest);
    if (!number || !(rest.starts_with('.') || rest.starts_with(')'))) return;
    unread_ = {};
    if (const std::size_t plus = rest.find('+');
        plus != std::string_view::npos && text::to_lower(rest[plus - 1]) == 'e') {
      fail_notation(
          "a spreadsheet has rounded these moves to scientific notation; store them as text");
    }
    check_numbering(*number, rest.starts_with(".."));
    unread_ = rest.substr(std::min(rest.find_first_not_of('.', 1), rest.size()));
  }

  // So that "4.4.5.3" and "4453." are refused instead of misread. People number either each move
  // or each round.
  void check_numbering(int number, bool resumes_round) {
    const bool reached =
        !game_.start_position().empty() || std::cmp_less_equal(number, game_.history().size() + 1);
    const bool follows = number == last_number_ + 1 || (resumes_round && number == last_number_);
    const bool in_order = number > 0 && !number_awaits_move_ && (last_number_ == 0 || follows);
    if (!reached || !(in_order || syntax_.any_numbering)) {
      fail_notation("it reads as a move number, but is out of sequence");
    }
    last_number_ = number;
    number_awaits_move_ = !syntax_.any_numbering;
  }

  [[noreturn]] void throw_in_context(const InputError& error) {
    const std::string_view token = token_.substr(0, token_.size() - unread_.size());
    const std::size_t ply = game_.history().size() + 1;
    std::string place = "move " + std::to_string(ply) + ", " + text::quoted(token) + ",";
    if (first_ply_ > 0 && !syntax_.any_numbering && token.size() < text::trimmed(moves_).size()) {
      place += " number " + std::to_string(ply - first_ply_) + " of those given,";
    }
    InputError located(
        error.kind,
        place + (error.kind == InputError::Kind::kNotation ? " is malformed: " : " is illegal: ") +
            error.what());
    located.token = token;
    located.offset = static_cast<std::size_t>(token.data() - moves_.data());
    game_.rewind(first_ply_);
    throw InputError(located);
  }

  Game& game_;
  std::string_view moves_;
  MoveSyntax syntax_;
  std::size_t first_ply_;
  std::string_view token_;   // from the start of the current move to the end of its word
  std::string_view unread_;  // from the end of the current move to the end of its word
  int last_number_ = 0;
  bool number_awaits_move_ = false;
};

}  // namespace

void play_moves(Game& game, std::string_view moves, MoveSyntax syntax) {
  const auto play_all = [&](Game& played) { MoveListReader(played, moves, syntax).play_all(); };
  game.play_list(std::cref(play_all));
  game.play_chance_events();
}

std::string numbered_moves(const Game& game, std::size_t first) {
  const auto& history = game.history();
  std::string moves;
  for (std::size_t ply = first; ply < history.size(); ++ply) {
    const Game::Step& step = history[ply];
    const bool opens_round = ply == 0 ? step.player == 1 : step.round != history[ply - 1].round;
    if (ply > first) moves += ' ';
    if (opens_round || ply == first)
      moves.append(std::to_string(step.round)).append(opens_round ? ". " : "... ");
    moves += game.token(step.action);
  }
  return moves;
}

std::string joined_moves(const Game& game, const std::string& separator) {
  std::string moves;
  for (const Game::Step& step : game.history()) {
    if (!moves.empty() && !separator.empty()) moves += separator;
    moves += game.token(step.action);
  }
  return moves;
}

}  // namespace fourfall
