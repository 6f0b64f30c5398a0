// Splits a stream of notation into records, and each record into tags and items. It knows the
// grammar of docs/notation.md but no rules: runs of moves are passed on as text.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fourfall::notation {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxTokens = 4'000'000;
inline constexpr std::size_t kMaxTags = 100'000;
inline constexpr int kMaxDepth = 200;

struct Item {
  enum class Kind : std::uint8_t { kMoves, kComment, kGlyph, kOpen, kClose, kResult };
  Kind kind;
  std::int64_t line;
  std::string text;
};

struct Tag {
  std::string name;
  std::string value;
  std::int64_t line;
  bool after_blank_line;
};

struct Fault {
  std::int64_t line;
  std::string cause;
};

struct RawRecord {
  std::int64_t line = 0;
  std::vector<Tag> tags;
  std::vector<Item> items;
  std::optional<Fault> fault;  // the first one; the tags and items are then incomplete
};

class Scanner {
 public:
  // Lines end in '\n' alone. Each call returns the records that are now known to be complete.
  std::vector<RawRecord> feed(std::string_view text);
  std::vector<RawRecord> finish();

 private:
  // What the scanner knows of the record that it is in.
  struct Progress {
    std::size_t bytes = 0;
    std::size_t tokens = 0;
    std::set<std::string, std::less<>> tag_names;
    int depth = 0;
    bool has_movetext = false;  // anything but tags and comments
    bool numbered = false;
    bool move_since_number = false;
    bool reported = false;         // it was too long, and only its end is still of interest
    std::int64_t result_line = 0;  // set once it has ended
  };

  void skip_empty_lines(std::string_view& text);
  void scan_line(std::string_view line);
  void skim(std::string_view rest);
  void scan_token(std::string_view& rest, bool at_line_start);
  void scan_comment(std::string_view& rest);
  void scan_tag(std::string_view& rest);
  void scan_glyphs(std::string_view& rest);
  void scan_bracket(std::string_view& rest);
  void scan_word(std::string_view& rest, bool at_line_start);

  void add_tag(Tag tag);
  void add_comment(std::string text, std::int64_t line);
  void add_moves(std::string_view word);
  void add_result(std::string_view word);
  void add_item(Item::Kind kind, std::string text, std::int64_t line);
  void enter_movetext();
  void count_bytes(std::size_t bytes);
  void abandon_comment();
  void fail(std::string cause, std::int64_t line);
  void next_record();

  std::vector<RawRecord> complete_;
  RawRecord record_;
  Progress progress_;
  std::vector<Item> loose_comments_;  // on lines after a result: the next record's, if there is one
  std::size_t loose_bytes_ = 0;

  std::string partial_line_;
  bool skipping_line_ = false;
  std::int64_t line_ = 1;
  std::int64_t moves_line_ = 0;  // where the open run of moves has got to
  bool after_blank_line_ = false;

  std::optional<Item> comment_;  // while one is open
  bool comment_line_ended_in_result_ = false;
};

}  // namespace fourfall::notation
