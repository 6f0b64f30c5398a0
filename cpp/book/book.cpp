#include "book/book.hpp"

#include <algorithm>

#include "games/disc/score.hpp"
#include "games/errors.hpp"

namespace fourfall::book {

Book::Book(Index index) : index_(std::move(index)) { packed_.resize(lay_out_levels()); }

Book::Book(Index index, std::string packed) : index_(std::move(index)), packed_(std::move(packed)) {
  if (const std::uint64_t size = lay_out_levels(); packed_.size() != size) {
    fail_book("it holds " + std::to_string(packed_.size()) +
              " bytes of scores, but its grid and depth need " + std::to_string(size));
  }
}

// Returns the size in bytes, with one to spare so that any code can be read as two bytes.
std::uint64_t Book::lay_out_levels() {
  std::uint64_t bits = 0;
  for (int discs = 0; discs <= index_.depth(); ++discs) {
    const int free = index_.variant().shape.cell_count() - discs;
    const int least = disc::worst_open_score(free);
    const int most = disc::best_open_score(free);
    const auto scores = static_cast<unsigned>(most - least + 1);
    levels_.push_back({bits, static_cast<int>(std::bit_width(scores)), least, most});
    bits += index_.slot_count(discs) * levels_.back().width;
  }
  return ((bits + 7) / 8) + 1;
}

unsigned Book::code_at(const Level& level, std::uint64_t slot) const {
  const std::uint64_t bit = level.first_bit + (slot * level.width);
  const auto byte = [&](std::uint64_t at) { return static_cast<unsigned char>(packed_[at]); };
  const unsigned pair = byte(bit / 8) | (byte((bit / 8) + 1) << 8U);
  return (pair >> (bit % 8)) & ((1U << level.width) - 1);
}

std::optional<int> Book::score(const Columns& position) const {
  if (position.own_discs != position.discs / 2) return std::nullopt;
  const Level& level = levels_[position.discs];
  const int score = level.least - 1 + static_cast<int>(code_at(level, index_.slot_of(position)));
  return level.least <= score && score <= level.most ? std::optional(score) : std::nullopt;
}

std::optional<int> Book::floor_by_parents(const Columns& position) const {
  const int columns = index_.variant().shape.columns;
  Columns parent = position;
  for (int column = 0; column < columns; ++column)
    parent.own[column] ^= (1U << position.heights[column]) - 1;
  parent.discs = position.discs - 1;
  parent.own_discs = parent.discs - position.own_discs;
  std::optional<int> floor;
  for (int column = 0; column < columns; ++column) {
    const unsigned top = (1U << position.heights[column]) / 2;
    if ((parent.own[column] & top) == 0) continue;
    parent.own[column] ^= top;
    --parent.heights[column];
    if (const auto known = score(parent)) floor = std::max(floor.value_or(-*known), -*known);
    parent.own[column] ^= top;
    ++parent.heights[column];
  }
  return floor;
}

void Book::set_score(const Columns& position, int score) {
  const Level& level = levels_[position.discs];
  if (score < level.least || score > level.most) {
    fail_book("no position of " + std::to_string(position.discs) + " discs in a book scores " +
              std::to_string(score));
  }
  const std::uint64_t bit = level.first_bit + (index_.slot_of(position) * level.width);
  const unsigned pair = static_cast<unsigned>(score - level.least + 1) << (bit % 8);
  packed_[bit / 8] = static_cast<char>(packed_[bit / 8] | pair);
  packed_[(bit / 8) + 1] = static_cast<char>(packed_[(bit / 8) + 1] | (pair >> 8U));
}

std::vector<std::uint64_t> Book::counts() const {
  std::vector<std::uint64_t> counts(levels_.size());
  for (int discs = 0; discs <= index_.depth(); ++discs) {
    const std::uint64_t slots = index_.slot_count(discs);
    for (std::uint64_t slot = 0; slot < slots; ++slot)
      counts[discs] += code_at(levels_[discs], slot) != 0 ? 1 : 0;
  }
  return counts;
}

}  // namespace fourfall::book
