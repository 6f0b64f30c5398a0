#include "text/move_list.hpp"

#include <algorithm>
#include <utility>

#include "games/catalogue.hpp"
#include "games/disc/typed_move.hpp"
#include "games/strings.hpp"
#include "text/tokens.hpp"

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
    const bool one_move = piece.size() < 2 || disc::is_move_without_column(piece) ||
                          std::ranges::any_of(piece, text::is_digit);
    if (!one_move || std::ranges::any_of(piece, text::is_space)) return true;
  }
  return false;
}

// Takes the next word off the front of `rest`. It is empty only at the end.
std::string_view take_word(std::string_view& rest) {
  notation::take_until(rest, [](char c) { return !is_separator(c); });
  return notation::take_until(rest, is_separator);
}

// A word such as "anvil", which people often part from its column by a space.
bool names_a_move_in_a_column(std::string_view word) {
  if (word.size() < 3 || text::is_digit(word.back()) || word.back() == '.') return false;
  const std::string name = text::lowered(word);
  return std::ranges::any_of(catalogue(), [&](const CatalogueEntry& game) {
    return std::ranges::any_of(game.moves, [&](const MoveWord& move) {
      return move.word == name && disc::takes_column(move.kind);
    });
  });
}

bool is_lettered_column(std::string_view word) {
  if (word.empty() || text::to_lower(word[0]) < 'a' || text::to_lower(word[0]) >= 'p') return false;
  return word.size() == 1 || text::whole_number(word.substr(1));
}

// Whether the moves start as "1 d1 d2 2 e1", whose move numbers would be played as columns.
bool has_bare_move_numbers(std::string_view rest) {
  const auto number = text::whole_number(take_word(rest));
  const std::string_view move = take_word(rest);
  if (!number || !is_lettered_column(move)) return false;
  std::string_view next = take_word(rest);
  if (is_lettered_column(next)) next = take_word(rest);
  if (next.empty()) return number == 1 && move.size() > 1;
  return text::whole_number(next) == *number + 1 && is_lettered_column(take_word(rest));
}

// The letter that ends a run of digits such as "4453 d", where it may well stand for a result.
std::string_view letter_after_digit_run(std::string_view rest) {
  const std::string_view run = take_word(rest);
  const std::string_view letter = take_word(rest);
  const bool found = run.size() > 2 && std::ranges::all_of(run, text::is_digit) &&
                     letter.size() == 1 && is_lettered_column(letter) && take_word(rest).empty();
  return found ? letter : "";
}

// Chess programs mark a win with '#' and a threat with '+', and write a drop as "P@d1".
std::string_view without_chess_marks(std::string_view word) {
  if (word.size() > 1 && (word.back() == '#' || word.back() == '+')) word.remove_suffix(1);
  if (word.size() > 2 && word[1] == '@' && text::to_lower(word[0]) == 'p') word.remove_prefix(2);
  return word;
}

// What kind of illegal move `game` has just refused; empty for one that the position forbids.
std::string finer_kind(const Game& game, bool move_exists) {
  if (!move_exists) return "no_such_move";
  return game.outcome() ? "game_over" : "";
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
      if (has_bare_move_numbers(rest)) {
        token_ = take_word(rest);
        fail_notation("it could be a column or a move number; put a full stop after a move number");
      }
      if (token_ = letter_after_digit_run(rest); !token_.empty())
        fail_notation("it could be a column or a result; write every column as a digit");
      for (auto word = take_word(rest); !word.empty(); word = take_word(rest))
        play_word(word, rest);
      if (number_awaits_move_) fail_notation("no move follows this move number");
    } catch (const InputError& error) {
      throw_in_context(error);
    }
  }

 private:
  // `rest` is the text after the word.
  void play_word(std::string_view word, std::string_view& rest) {
    token_ = word;
    unread_ = {};
    if (word.size() > kMaxTokenBytes) fail_notation("a token is longer than the limit of 1 MiB");
    if (word == "1-0" || word == "0-1" || word == "1/2-1/2")
      fail_notation("it is a result, which only a record can hold");
    unread_ = word;
    skip_move_number();
    unread_ = without_chess_marks(unread_);
    if (names_a_move_in_a_column(unread_)) return play_name_and_column(rest);
    while (!unread_.empty()) {
      token_ = unread_;
      play_move(unread_);
    }
  }

  // Plays "anvil 4" as "anvil4".
  void play_name_and_column(std::string_view& rest) {
    token_ = std::exchange(unread_, {});
    std::string joined(token_);
    if (const std::string_view column = without_chess_marks(take_word(rest));
        text::whole_number(column)) {
      joined += column;
      token_ = {&token_.front(), &column.back() + 1};
    }
    for (std::string_view moves = joined; !moves.empty();) play_move(moves);
  }

  // Takes one move off the front of `word`.
  void play_move(std::string_view& word) {
    number_awaits_move_ = false;
    move_exists_ = false;
    const int action = game_.read_move(word, syntax_.zero_based);
    move_exists_ = true;
    if (!game_.is_chance(action)) game_.play_chance_events();
    game_.play_written(action);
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
    InputError located = error.in_move(ply, place);
    if (error.kind == InputError::Kind::kIllegalMove)
      located.finer_kind = finer_kind(game_, move_exists_);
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
  bool move_exists_ = false;  // whether the variant has the current move at all
};

}  // namespace

void play_moves(Game& game, std::string_view moves, MoveSyntax syntax) {
  const auto play_all = [&](Game& played) { MoveListReader(played, moves, syntax).play_all(); };
  game.play_list(std::cref(play_all));
  game.play_chance_events();
}

void fail_action(const Game& game, const InputError& error, const std::string& action,
                 const std::string& token) {
  const std::size_t ply = game.history().size() + 1;
  InputError located = error.in_move(ply, "move " + std::to_string(ply) + ", action " + action +
                                              (token.empty() ? "," : " ('" + token + "'),"));
  located.finer_kind = finer_kind(game, !token.empty());
  located.token = token;
  throw InputError(located);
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
