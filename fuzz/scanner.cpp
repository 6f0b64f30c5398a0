#include "text/scanner.hpp"

#include "harness.hpp"

namespace {

std::string scan(std::string_view text, std::size_t block) {
  fourfall::notation::Scanner scanner;
  std::string summary;
  const auto note = [&](const std::vector<fourfall::notation::RawRecord>& records) {
    for (const auto& record : records) {
      summary += std::to_string(record.line) + (record.fault ? record.fault->cause : "");
      for (const auto& tag : record.tags) summary += tag.name + tag.value;
      for (const auto& item : record.items) summary += item.text;
    }
  };
  for (std::size_t start = 0; start < text.size(); start += block)
    note(scanner.feed(text.substr(start, block)));
  note(scanner.finish());
  return summary;
}

}  // namespace

void fuzz(std::string_view input) { require(scan(input, input.size()) == scan(input, 7)); }
