// Makes and checks books. Only the positions at a book's full depth, its frontier, are searched;
// every other score is the best among the position's children.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "book/book.hpp"
#include "games/disc/state.hpp"

namespace fourfall::book {

using CheckIn = std::function<void()>;

// In depth-first order, where neighbours share most of their discs and so much of their proofs.
// Files of unfinished work rely on this order.
class Frontier {
 public:
  Frontier(Index index, const CheckIn& check_in);

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] disc::AnyState state_at(std::size_t number) const;

  // The whole book, from a score for each position of the frontier.
  [[nodiscard]] Book complete(std::span<const std::int8_t> scores, const CheckIn& check_in) const;

 private:
  Index index_;
  std::vector<Bits128> keys_;
};

// Throws a book error unless the book holds just the positions that it should, and each score
// above the frontier is the best among the children.
void check_consistency(const Book& book, const CheckIn& check_in);

}  // namespace fourfall::book
