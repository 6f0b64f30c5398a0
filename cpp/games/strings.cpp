#include "games/strings.hpp"

#include <algorithm>
#include <numeric>

#include "games/errors.hpp"

namespace fourfall::text {
namespace {

constexpr std::size_t kLongestQuote = 40;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), to_lower);
  return result;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin());
    found.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return found;
}

std::string joined(std::span<const std::string> pieces, std::string_view separator) {
  std::string result;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) result += separator;
    result += piece;
  }
  return result;
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, to_lower)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<int> consume_number(std::string_view& text, std::size_t max_digits) {
  constexpr int kSaturated = 99'999'999;
  std::size_t length = 0;
  int value = 0;
  for (; length < std::min(max_digits, text.size()) && is_digit(text[length]); ++length) {
    value = std::min(kSaturated, (value * 10) + (text[length] - '0'));
  }
  text.remove_prefix(length);
  return length > 0 ? std::optional(value) : std::nullopt;
}

std::optional<int> whole_number(std::string_view text) {
  const auto value = consume_number(text);
  return text.empty() ? value : std::nullopt;
}

std::string quoted(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string result = "'";
  for (const char c : text.substr(0, kLongestQuote)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      result += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    } else {
      result += c;
    }
  }
  return result + (text.size() > kLongestQuote ? "...'" : "'");
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
  word = word.substr(0, kLongestQuote);
  return *std::ranges::min_element(
      candidates, {}, [&](std::string_view other) { return edit_distance(word, other); });
}

Fields position_fields(std::span<const std::string_view> words) {
  Fields fields;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos)
      fail_position(text::quoted(word) + " is not a field of the form name=value");
    if (!fields.emplace(lowered(word.substr(0, equals)), word.substr(equals + 1)).second) {
      fail_position("the field " + text::quoted(word.substr(0, equals)) + " is given twice");
    }
  }
  return fields;
}

std::optional<std::string_view> take_field(Fields& fields, const std::string& name) {
  auto field = fields.extract(name);
  return field ? std::optional(field.mapped()) : std::nullopt;
}

std::array<std::string_view, 2> for_both_players(const std::string& name, std::string_view value) {
  const auto parts = split(value, ',');
  if (parts.size() != 2)
    fail_position(name + " needs x's value, a comma and o's, not " + text::quoted(value));
  return {parts[0], parts[1]};
}

}  // namespace fourfall::text
