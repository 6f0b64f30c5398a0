// The exact scores of early positions, packed into a few bits for each slot of an index.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/index.hpp"

namespace fourfall::book {

class Book {
 public:
  // A book without any score.
  explicit Book(Index index);

  // Throws a book error if `packed` is not of the size that the index needs.
  Book(Index index, std::string packed);

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] const std::string& packed() const { return packed_; }

  // The position has at most `index().depth()` discs. It has no score if the players have not
  // dropped them in turn, as may happen in a game that only later becomes a drop game.
  [[nodiscard]] std::optional<int> score(const Columns& position) const;

  // A lower bound on the score of a position one disc beyond the depth. Each parent scores at least
  // what its move to this position gives it, so the position scores at least the parent's negation.
  [[nodiscard]] std::optional<int> floor_by_parents(const Columns& position) const;

  // The position has no score yet, and is not decided within two moves.
  void set_score(const Columns& position, int score);

  // How many scores there are for each count of discs.
  [[nodiscard]] std::vector<std::uint64_t> counts() const;

 private:
  // The slots of one count of discs. A code of 0 is an empty slot, and 1 is `least`.
  struct Level {
    std::uint64_t first_bit;
    int width;
    int least;
    int most;
  };

  std::uint64_t lay_out_levels();
  [[nodiscard]] unsigned code_at(const Level& level, std::uint64_t slot) const;

  Index index_;
  std::vector<Level> levels_;
  std::string packed_;
};

}  // namespace fourfall::book
