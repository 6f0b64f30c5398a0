// Small string tools for the parsers. They treat text as bytes and ignore the locale.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fourfall::text {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string lowered(std::string_view text);
std::string_view trimmed(std::string_view text);

// Empty pieces are kept, and each piece is trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text);
std::string joined(std::span<const std::string> pieces, std::string_view separator);

// Removes `prefix`, which is in lower case, from the front of `text` if it is there in any case.
bool consume(std::string_view& text, std::string_view prefix);

// Removes up to `max_digits` digits from the front of `text`. Huge numbers saturate.
std::optional<int> consume_number(std::string_view& text,
                                  std::size_t max_digits = std::string_view::npos);
std::optional<int> whole_number(std::string_view text);

// Users' text in quotes for a message: shortened, and with control characters escaped.
std::string quoted(std::string_view text);

// The candidate that takes the fewest edits to reach.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

using Fields = std::map<std::string, std::string_view>;

// The `name=value` fields of a position, by lower-case name. Refuses repeats and other words.
Fields position_fields(std::span<const std::string_view> words);

// Removes the field, so that what is left at the end is what the game does not know.
std::optional<std::string_view> take_field(Fields& fields, const std::string& name);

// The two halves of a field such as kept=3,1. Throws a position error if there are not two.
std::array<std::string_view, 2> for_both_players(const std::string& name, std::string_view value);

}  // namespace fourfall::text
