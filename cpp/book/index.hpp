// Numbers the arrangements of each count of discs, so that a book needs no keys. The number comes
// from the heights of the columns and from which of the discs are the mover's; docs/books.md
// gives the details. Mirror images share a number if the strips allow it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/variant.hpp"

namespace fourfall::book {

// The playable columns of a position, whatever the geometry that it came from.
struct Columns {
  std::array<std::uint8_t, kMaxColumns> heights{};
  std::array<std::uint16_t, kMaxColumns> own{};  // a bit for each row
  int discs = 0;
  int own_discs;

  template <class G>
  Columns(const G& geometry, typename G::Bits movers, typename G::Bits occupied)
      : own_discs(count_bits(movers & geometry.cells)) {
    for (int column = 0; column < geometry.columns; ++column) {
      const auto cells = column_cells(geometry, column);
      const Bits128 rows((movers & cells) >> bit_index(geometry, column, 0));
      heights[column] = static_cast<std::uint8_t>(count_bits(occupied & cells));
      own[column] = static_cast<std::uint16_t>(rows.low);
      discs += heights[column];
    }
  }
};

class Index {
 public:
  // Throws a book error if the variant has no books, or if this one would be too large.
  Index(const Variant& variant, int depth);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] int depth() const { return static_cast<int>(outlines_.size()) - 1; }

  // For at most `depth` discs.
  [[nodiscard]] std::uint64_t slot_count(int discs) const;
  [[nodiscard]] std::uint64_t slot_of(const Columns& position) const;

 private:
  void list_outlines(int columns_left, int discs_left, int discs, std::uint64_t outline);
  [[nodiscard]] std::uint64_t mirror_of(std::uint64_t outline) const;

  Variant variant_;
  // For each count of discs, in rising order: the heights as the digits of one number.
  std::vector<std::vector<std::uint64_t>> outlines_;
  std::uint64_t listed_slots_ = 0;
};

}  // namespace fourfall::book
