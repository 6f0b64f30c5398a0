#include "text/scanner.hpp"

#include <array>

#include "text/move_list.hpp"
#include "text/tokens.hpp"

namespace fourfall::notation {
namespace {

using Kind = Item::Kind;

constexpr std::size_t kSkimFromBytes = 2 * kMaxTokenBytes;

std::string too_long(const std::string& what) {
  return what + " is longer than the limit of 1 MiB";
}

bool ends_in_result(std::string_view line) {
  line = text::trimmed(line);
  return is_result(line.substr(line.find_last_of(" \t") + 1));
}

}  // namespace

std::vector<RawRecord> Scanner::feed(std::string_view text) {
  while (!text.empty()) {
    skip_empty_lines(text);
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view piece = text.substr(0, end);
    if (!skipping_line_ && partial_line_.size() + piece.size() > kMaxRecordBytes) {
      skipping_line_ = true;
      partial_line_ = {};
      enter_movetext();
      count_bytes(kMaxRecordBytes + 1);
    }
    if (end == text.size()) {
      if (!skipping_line_) partial_line_ += piece;
      break;
    }
    if (skipping_line_) {
      skipping_line_ = false;
    } else if (partial_line_.empty()) {
      scan_line(piece);
    } else {
      scan_line(partial_line_ += piece);
      partial_line_.clear();
    }
    ++line_;
    text.remove_prefix(end + 1);
  }
  return std::exchange(complete_, {});
}

std::vector<RawRecord> Scanner::finish() {
  if (!skipping_line_) scan_line(std::exchange(partial_line_, {}));
  if (comment_) abandon_comment();
  for (Item& comment : std::exchange(loose_comments_, {}))
    add_item(Kind::kComment, std::move(comment.text), comment.line);
  next_record();
  return std::exchange(complete_, {});
}

// Does for a whole run of them what `scan_line` would do for each.
void Scanner::skip_empty_lines(std::string_view& text) {
  const std::size_t count = std::min(text.find_first_not_of('\n'), text.size());
  if (count == 0 || skipping_line_ || !partial_line_.empty()) return;
  if (comment_ && comment_->text.size() <= kMaxTokenBytes)
    comment_->text.append(std::min(count, kMaxTokenBytes + 1 - comment_->text.size()), '\n');
  count_bytes(count);
  line_ += static_cast<std::int64_t>(count);
  after_blank_line_ = true;
  text.remove_prefix(count);
}

void Scanner::scan_line(std::string_view line) {
  std::string_view rest = line;
  skip_spaces(rest);
  const bool blank = rest.empty();
  if (comment_) {
    // A comment that runs into the start of another game has lost its closing brace.
    if (starts_tag(rest, true) || (comment_line_ended_in_result_ && starts_first_round(rest))) {
      abandon_comment();
      next_record();
    } else {
      if (comment_->text.size() <= kMaxTokenBytes) comment_->text += '\n';
      rest = line;
      scan_comment(rest);
    }
  } else if (line.starts_with('%')) {
    return;  // PGN's escape: the line is for some other program
  }
  std::size_t uncounted = line.size();
  skip_spaces(rest);
  for (bool first = true; !rest.empty(); first = false) {
    if (++progress_.tokens == kMaxTokens)
      fail("the record has more than the limit of 4,000,000 tokens", line_);
    if (record_.fault && progress_.bytes > kSkimFromBytes && progress_.result_line == 0 &&
        !(first && starts_tag(rest))) {
      skim(std::exchange(rest, {}));
    } else {
      scan_token(rest, first);
    }
    skip_spaces(rest);
    count_bytes(std::exchange(uncounted, rest.size()) - rest.size());
  }
  count_bytes(uncounted + 1);
  after_blank_line_ = blank;
}

// For a large record that is already refused, where only its end is still of interest.
void Scanner::skim(std::string_view rest) {
  progress_.has_movetext = true;
  if (ends_in_result(rest)) progress_.result_line = line_;
}

void Scanner::scan_token(std::string_view& rest, bool at_line_start) {
  switch (rest.front()) {
    case '{':
      rest.remove_prefix(1);
      comment_ = Item{Kind::kComment, line_, {}};
      comment_line_ended_in_result_ = false;
      return scan_comment(rest);
    case ';':
      return add_comment(std::string(text::trimmed(std::exchange(rest, {}).substr(1))), line_);
    case '$':
    case '!':
    case '?':
      return scan_glyphs(rest);
    case '(':
    case ')':
    case '}':
      return scan_bracket(rest);
    default:
      return starts_tag(rest) ? scan_tag(rest) : scan_word(rest, at_line_start);
  }
}

void Scanner::scan_comment(std::string_view& rest) {
  if (!comment_) return;
  const std::string_view line = rest;
  const bool closed = take_escaped(rest, '}', comment_->text);
  if (comment_->text.size() > kMaxTokenBytes) comment_->text.resize(kMaxTokenBytes + 1);
  if (!closed) {
    if (!text::trimmed(line).empty()) comment_line_ended_in_result_ = ends_in_result(line);
    return;
  }
  add_comment(std::move(comment_->text), comment_->line);
  comment_.reset();
}

void Scanner::abandon_comment() {
  if (!comment_) return;
  // On a line of its own after a result, it is not part of the game that has ended.
  if (progress_.result_line != 0 && comment_->line != progress_.result_line) next_record();
  const bool overlong = comment_->text.size() > kMaxTokenBytes;
  fail(overlong ? too_long("a comment that is never closed")
                : "the comment that opens here has no closing '}'",
       comment_->line);
  comment_.reset();
}

void Scanner::scan_tag(std::string_view& rest) {
  rest.remove_prefix(1);
  skip_spaces(rest);
  const std::string_view name = take_until(rest, ends_tag_name);
  std::string value;
  skip_spaces(rest);
  const bool quoted = text::consume(rest, "\"") && take_tag_text(rest, value);
  skip_spaces(rest);
  const bool closed = quoted && text::consume(rest, "]");
  const bool overlong = std::max(name.size(), value.size()) > kMaxTokenBytes;
  add_tag({std::string(name.substr(0, kMaxTokenBytes)), std::move(value), line_,
           std::exchange(after_blank_line_, false)});
  if (overlong) fail(too_long("a tag"), line_);
  if (closed) return;
  fail("the tag " + text::quoted(name) +
           R"( is malformed: write [Name "text"], with \" for a quote in the text)",
       line_);
  rest = {};
}

void Scanner::scan_glyphs(std::string_view& rest) {
  constexpr int kMaxGlyph = 255;
  // A glyph's number is its place in this list, from 1, as in PGN.
  constexpr std::array<std::string_view, 6> kMarks{"!", "?", "!!", "??", "!?", "?!"};
  enter_movetext();
  if (text::consume(rest, "$")) {
    const int number = text::consume_number(rest).value_or(-1);
    if (number < 0 || number > kMaxGlyph)
      return fail("'$' must be followed by a number from 0 to 255", line_);
    return add_item(Kind::kGlyph, std::to_string(number), line_);
  }
  for (std::size_t number = kMarks.size(); number > 0; --number) {
    if (text::consume(rest, kMarks[number - 1]))
      return add_item(Kind::kGlyph, std::to_string(number), line_);
  }
}

void Scanner::scan_bracket(std::string_view& rest) {
  const char bracket = rest.front();
  rest.remove_prefix(1);
  enter_movetext();
  if (bracket == '(') {
    if (++progress_.depth > kMaxDepth)
      fail("variations are nested deeper than the limit of 200", line_);
    add_item(Kind::kOpen, {}, line_);
  } else if (bracket == ')' && progress_.depth > 0) {
    --progress_.depth;
    add_item(Kind::kClose, {}, line_);
  } else {
    fail(std::string("'") + bracket + "' closes nothing", line_);
  }
}

void Scanner::scan_word(std::string_view& rest, bool at_line_start) {
  const std::string_view start = rest;
  // Games without tags or results are told apart by their numbering starting again.
  if (progress_.numbered && progress_.move_since_number && progress_.depth == 0 &&
      starts_first_round(rest)) {
    if (at_line_start || progress_.result_line != 0) {
      next_record();
    } else {
      fail("the move numbers start again at 1; a new game needs a result before it, or a new line",
           line_);
    }
  }
  rest.remove_prefix(1);
  if (!start.starts_with('*')) take_until(rest, ends_word);
  // In Quatro's masked moves (+?, -? and discard:?) the question mark is a tile, not a glyph.
  const auto awaits_tile = [&] {
    const char last = start[start.size() - rest.size() - 1];
    return last == '+' || last == '-' || last == ':';
  };
  while (awaits_tile() && text::consume(rest, "?")) take_until(rest, ends_word);
  std::string_view word = start.substr(0, start.size() - rest.size());
  if (progress_.depth == 0 && text::whole_number(word) && text::consume(rest, ")"))
    word = start.substr(0, word.size() + 1);

  enter_movetext();
  if (word.size() > kMaxTokenBytes) return fail(too_long("a token"), line_);
  if (is_result(word)) {
    skip_spaces(rest);
    return progress_.depth > 0 && rest.starts_with(')')
               ? fail("a variation cannot have a result", line_)
               : add_result(word);
  }
  std::string_view after_number = word;
  if (text::consume_number(after_number) &&
      (after_number.starts_with('.') || after_number.starts_with(')'))) {
    progress_.numbered = true;
  }
  progress_.move_since_number = progress_.move_since_number ||
                                (progress_.numbered && word.back() != '.' && word.back() != ')');
  add_moves(word);
}

void Scanner::add_tag(Tag tag) {
  if (progress_.has_movetext) next_record();
  const std::string key = text::lowered(tag.name);
  // A game without moves or a result ends where one of its tags comes again. If a blank line has
  // come since the first of the two, the tags after that line are the new game's too.
  if (progress_.tag_names.contains(key)) {
    std::vector<Tag>& tags = record_.tags;
    const auto boundary = std::find_if(tags.rbegin(), tags.rend(), [&](const Tag& other) {
      return other.after_blank_line || text::lowered(other.name) == key;
    });
    const bool carries =
        !tag.after_blank_line && boundary != tags.rend() && text::lowered(boundary->name) != key;
    const auto split = carries ? boundary.base() - 1 : tags.end();
    const std::vector<Tag> carried(split, tags.end());
    tags.erase(split, tags.end());
    next_record();
    for (const Tag& earlier : carried) add_tag(earlier);
  }
  if (record_.line == 0) record_.line = tag.line;
  if (record_.tags.size() >= kMaxTags)
    fail("the record has more than the limit of 100,000 tags", line_);
  if (progress_.tag_names.size() < kMaxTags && !progress_.reported) progress_.tag_names.insert(key);
  if (!record_.fault) record_.tags.push_back(std::move(tag));
}

void Scanner::add_comment(std::string text, std::int64_t line) {
  const bool loose = progress_.result_line != 0 && line != progress_.result_line;
  loose_bytes_ += loose ? text.size() + sizeof(Item) : 0;
  if (loose && text.size() <= kMaxTokenBytes && loose_bytes_ <= kMaxTokenBytes) {
    loose_comments_.push_back({Kind::kComment, line, std::move(text)});
    return;
  }
  if (loose) next_record();
  if (text.size() > kMaxTokenBytes) fail(too_long("a comment"), line);
  add_item(Kind::kComment, std::move(text), line);
}

// Words join the open run, with the line breaks between them, so that an error can name its line.
void Scanner::add_moves(std::string_view word) {
  if (record_.fault) return;
  if (record_.items.empty() || record_.items.back().kind != Kind::kMoves) {
    add_item(Kind::kMoves, std::string(word), line_);
  } else {
    std::string& run = record_.items.back().text;
    run.append(std::max<std::int64_t>(line_ - moves_line_, 1), line_ == moves_line_ ? ' ' : '\n');
    run += word;
  }
  moves_line_ = line_;
}

void Scanner::add_result(std::string_view word) {
  if (progress_.depth > 0) fail("the result comes inside a variation: a ')' is missing", line_);
  add_item(Kind::kResult, word.starts_with('\xC2') ? "1/2-1/2" : std::string(word), line_);
  progress_.depth = 0;
  progress_.result_line = line_;
}

void Scanner::add_item(Kind kind, std::string text, std::int64_t line) {
  if (record_.line == 0) record_.line = line;

  if (!record_.fault) record_.items.push_back({kind, line, std::move(text)});
}

void Scanner::enter_movetext() {
  if (progress_.result_line != 0) next_record();
  if (record_.line == 0) record_.line = line_;
  progress_.has_movetext = true;
}

// A record that is too long is reported at once, since its end may be very far away.
void Scanner::count_bytes(std::size_t bytes) {
  if (record_.line == 0 && !comment_) return;
  if (progress_.result_line != 0 || progress_.reported) return;
  progress_.bytes += bytes;
  if (progress_.bytes <= kMaxRecordBytes) return;
  const std::int64_t line = record_.line != 0 ? record_.line : line_;
  record_ = {line, {}, {}, Fault{line, "the record is longer than the limit of 64 MiB"}};
  complete_.push_back(record_);
  progress_.reported = true;
}

void Scanner::fail(std::string cause, std::int64_t line) {
  if (record_.line == 0) record_.line = line;
  if (!record_.fault) record_ = {record_.line, {}, {}, Fault{line, std::move(cause)}};
}

void Scanner::next_record() {
  if (progress_.depth > 0) fail("a variation is never closed: a ')' is missing", record_.line);
  if (record_.line != 0 && !progress_.reported) complete_.push_back(std::move(record_));
  record_ = {};
  progress_ = {};
  record_.items = std::exchange(loose_comments_, {});
  if (!record_.items.empty()) record_.line = record_.items.front().line;
  loose_bytes_ = 0;
}

}  // namespace fourfall::notation
