// Makes and checks books. Only the positions at a book's full depth, its frontier, are searched;
// every other score is the best among the position's children.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>

#include "book/book.hpp"
#include "games/disc/state.hpp"

namespace fourfall::book {

using CheckIn = std::function<void()>;

// Upper bounds on the bytes that making a book takes.
struct MemoryBounds {
  std::uint64_t frontier = 0;  // the frontier, its scores, and the marks of a walk
  std::uint64_t book = 0;      // one copy of the packed scores
};

// They follow from the index alone, so a build that is too large can be refused at once.
MemoryBounds memory_bounds(const Index& index);

// The positions at a book's full depth. They are in depth-first order, where neighbours share most
// of their discs and so much of their proofs. Files of unfinished work rely on this order.
class Frontier {
 public:
  Frontier(Index index, const CheckIn& check_in);

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] std::size_t size() const { return low_halves_.size(); }
  [[nodiscard]] disc::AnyState state_at(std::size_t number) const;

  // The whole book, from a score for each position of the frontier.
  [[nodiscard]] Book complete(std::span<const std::int8_t> scores, const CheckIn& check_in) const;

 private:
  Index index_;
  // The halves of each position's key. Deques grow without holding two copies, as vectors would.
  std::deque<Bits64> low_halves_;
  std::deque<Bits64> high_halves_;  // empty if the grid's keys fit in 64 bits
};

// Throws a book error unless the book holds just the positions that it should, and each score
// above the frontier is the best among the children.
void check_consistency(const Book& book, const CheckIn& check_in);

}  // namespace fourfall::book
