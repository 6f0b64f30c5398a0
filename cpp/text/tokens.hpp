// The shapes of single tokens of the notation.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "games/strings.hpp"

namespace fourfall::notation {

constexpr bool ends_word(char c) {
  return text::is_space(c) || c == '{' || c == '}' || c == '(' || c == ')' || c == ';' ||
         c == '$' || c == '!' || c == '?' || c == '*' || c == '[';
}

constexpr bool ends_tag_name(char c) {
  return text::is_space(c) || c == '"' || c == '[' || c == ']';
}

template <class Predicate>
std::string_view take_until(std::string_view& rest, Predicate stops) {
  const std::string_view taken = rest.substr(0, std::ranges::find_if(rest, stops) - rest.begin());
  rest.remove_prefix(taken.size());
  return taken;
}

inline void skip_spaces(std::string_view& rest) {
  take_until(rest, [](char c) { return !text::is_space(c); });
}

// Appends text up to an unescaped `closer`, which is consumed, and returns whether there was one.
// A backslash before any other character stands for itself.
inline bool take_escaped(std::string_view& rest, char closer, std::string& out) {
  constexpr std::string_view kEscaped = "\\\"}nr";
  constexpr std::string_view kMeant = "\\\"}\n\r";
  while (true) {
    out += take_until(rest, [closer](char c) { return c == closer || c == '\\'; });
    if (rest.empty()) return false;
    const bool closed = rest.front() == closer;
    rest.remove_prefix(1);
    if (closed) return true;
    const std::size_t escape = rest.empty() ? std::string_view::npos : kEscaped.find(rest.front());
    out += escape == std::string_view::npos ? '\\' : kMeant[escape];
    if (escape != std::string_view::npos) rest.remove_prefix(1);
  }
}

// Whether `rest` begins with a tag, even a damaged one, and not with a list such as [4, 4] or
// ["d"].
inline bool starts_tag(std::string_view rest, bool well_formed_only = false) {
  if (!text::consume(rest, "[")) return false;
  skip_spaces(rest);
  const std::string_view name = take_until(rest, ends_tag_name);
  skip_spaces(rest);
  if (!name.empty() && rest.starts_with('"')) return true;
  return !well_formed_only && name.size() > 2 && name[0] >= 'A' && name[0] <= 'Z' &&
         name[1] >= 'a' && name[1] <= 'z';
}

// As `take_escaped`, for the text of a tag. Many programs leave quotes bare, as in [Event "The
// "Winter" Cup"], so a quote closes the text only before the ']' or at the end of the line.
inline bool take_tag_text(std::string_view& rest, std::string& out) {
  while (take_escaped(rest, '"', out)) {
    std::string_view after = rest;
    skip_spaces(after);
    if (after.empty() || after.starts_with(']') || starts_tag(after, true)) return true;
    out += '"';
  }
  return false;
}

// 1-0, 0-0-1 and the like. Whether it suits the game is not the grammar's concern.
inline bool is_result(std::string_view word) {
  if (word == "*" || word == "1/2-1/2" || word == "\xC2\xBD-\xC2\xBD") return true;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i % 2 == 0 ? word[i] != '0' && word[i] != '1' : word[i] != '-') return false;
  }
  return word.size() >= 3 && word.size() % 2 == 1;
}

// "1." or "1)", but not "1...", which goes on with a round.
inline bool starts_first_round(std::string_view rest) {
  if (!text::consume(rest, "1.") && !text::consume(rest, "1)")) return false;
  skip_spaces(rest);
  return !rest.starts_with('.');
}

}  // namespace fourfall::notation
