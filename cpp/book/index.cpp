#include "book/index.hpp"

#include <algorithm>

#include "games/errors.hpp"

namespace fourfall::book {
namespace {

constexpr std::uint64_t kMaxSlots = std::uint64_t{1} << 32;
constexpr int kMaxDiscs = 40;  // one outline of so many already has more than kMaxSlots

constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kMaxDiscs + 1>, kMaxDiscs + 1> table{};
  for (int n = 0; n <= kMaxDiscs; ++n) {
    table[n][0] = 1;
    for (int k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();

// The mover has half of the discs, rounded down.
std::uint64_t colourings(int discs) { return kBinomials[discs][discs / 2]; }

// The place of `bits` among the numbers with as many ones.
std::uint64_t rank_of(Bits64 bits) {
  std::uint64_t rank = 0;
  for (int ones = 1; bits != 0; ++ones, bits = without_lowest(bits))
    rank += kBinomials[lowest_index(bits)][ones];
  return rank;
}

}  // namespace

Index::Index(const Variant& variant, int depth) : variant_(variant) {
  if (!variant.is_drop_game())
    fail_book("only classic and five have opening books, not " + variant.name());
  if (depth < 0) fail_book("the depth of a book must be 0 or more");
  for (int discs = 0; discs <= std::min(depth, variant.shape.cell_count()); ++discs) {
    outlines_.emplace_back();
    list_outlines(variant.shape.columns, discs, discs, 0);
  }
}

void Index::list_outlines(int columns_left, int discs_left, int discs, std::uint64_t outline) {
  const int rows = variant_.shape.rows;
  if (discs_left > columns_left * rows) return;
  if (columns_left > 0) {
    for (int height = 0; height <= std::min(rows, discs_left); ++height)
      list_outlines(columns_left - 1, discs_left - height, discs, (outline * (rows + 1)) + height);
  } else if (!variant_.traits.mirror_symmetric || outline <= mirror_of(outline)) {
    outlines_[discs].push_back(outline);
    listed_slots_ += colourings(discs);
    if (listed_slots_ > kMaxSlots) {
      fail_book("a book of " + variant_.name() + " can be at most " + std::to_string(discs - 1) +
                " moves deep");
    }
  }
}

std::uint64_t Index::mirror_of(std::uint64_t outline) const {
  const int base = variant_.shape.rows + 1;
  std::uint64_t mirror = 0;
  for (int column = 0; column < variant_.shape.columns; ++column, outline /= base)
    mirror = (mirror * base) + (outline % base);
  return mirror;
}

std::uint64_t Index::slot_count(int discs) const {
  return outlines_[discs].size() * colourings(discs);
}

std::uint64_t Index::slot_of(const Columns& position) const {
  const int columns = variant_.shape.columns;
  const auto read = [&](bool from_right) {
    std::uint64_t outline = 0;
    Bits64 colours = 0;
    for (int step = 0; step < columns; ++step) {
      const int column = from_right ? columns - 1 - step : step;
      outline = (outline * (variant_.shape.rows + 1)) + position.heights[column];
      colours = (colours << position.heights[column]) | position.own[column];
    }
    return std::pair(outline, colours);
  };
  const auto [outline, colours] = std::min(read(false), read(variant_.traits.mirror_symmetric));
  const auto& outlines = outlines_[position.discs];
  const auto place = std::ranges::lower_bound(outlines, outline) - outlines.begin();
  return (place * colourings(position.discs)) + rank_of(colours);
}

}  // namespace fourfall::book
