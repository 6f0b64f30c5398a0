#include "search/book_builder.hpp"

#include <bit>
#include <numeric>
#include <vector>

#include "board/keys.hpp"
#include "games/disc/position_text.hpp"
#include "games/errors.hpp"
#include "search/drop/node.hpp"
#include "search/runtime/jobs.hpp"

namespace fourfall::book {
namespace {

using Node = drop::Node<Bits128>;

Node child_of(const AnyGeometry& geometry, const Node& node, Bits128 move) {
  return drop::make_node(geometry, node.enemy(), node.occupied | move);
}

// Visits each position that a book holds once, after its children. Those are the positions that
// play can reach, but for the ones that are decided within two moves.
class Walk {
 public:
  using Visitor = std::function<void(const Node& node, const Columns& position)>;

  Walk(const Index& index, Visitor visit)
      : index_(index), geometry_(index.variant().shape), visit_(std::move(visit)) {
    for (int discs = 0; discs <= index.depth(); ++discs)
      seen_.emplace_back(index.slot_count(discs));
  }

  void run(const CheckIn& check_in) {
    const disc::AnyState start = disc::start_state(index_.variant());
    run_alone([&](NodeCounter& counter) { enter(start.own, start.occupied(), counter); }, check_in);
  }

 private:
  void enter(Bits128 own, Bits128 occupied, NodeCounter& counter) {
    const Columns position(geometry_, own, occupied);
    auto seen = seen_[position.discs][index_.slot_of(position)];
    if (seen) return;
    seen = true;
    counter.step();
    const Node node = drop::make_node(geometry_, own, occupied);
    if (position.discs < index_.depth()) {
      for (Bits128 moves = landing_cells(geometry_, occupied) & ~node.own_threats; moves;
           moves = without_lowest(moves)) {
        enter(node.enemy(), occupied | lowest_bit(moves), counter);
      }
    }
    if (!drop::immediate_score(geometry_, node)) visit_(node, position);
  }

  const Index& index_;
  AnyGeometry geometry_;
  Visitor visit_;
  std::vector<std::vector<bool>> seen_;
};

// A position's score from those of its children, which must be in the book already.
int best_among_children(const Book& book, const AnyGeometry& geometry, const Node& node) {
  int best = node.worst_score();
  for (Bits128 moves = node.safe_moves; moves; moves = without_lowest(moves)) {
    const Bits128 move = lowest_bit(moves);
    auto reply = book.score(Columns(geometry, node.enemy(), node.occupied | move));
    if (!reply) reply = drop::immediate_score(geometry, child_of(geometry, node, move));
    if (!reply) fail_book("a position is missing");
    best = std::max(best, -*reply);
  }
  return best;
}

disc::AnyState state_of(Bits128 own, Bits128 occupied, int discs) {
  return {{.mover = static_cast<std::uint8_t>(discs % 2)}, own, own ^ occupied};
}

bool has_wide_keys(const Index& index) { return index.variant().shape.bit_count() > 64; }

}  // namespace

MemoryBounds memory_bounds(const Index& index) {
  std::uint64_t slots = 0;
  std::uint64_t book_bits = 0;
  for (int discs = 0; discs <= index.depth(); ++discs) {
    // A position has fewer possible scores than it has free cells.
    const auto free = static_cast<unsigned>(index.variant().shape.cell_count() - discs);
    slots += index.slot_count(discs);
    book_bits += index.slot_count(discs) * std::bit_width(free | 1U);
  }
  constexpr int kScoreCopies = 3;  // of a byte each, while they are saved
  const int position_bytes = (has_wide_keys(index) ? 16 : 8) + kScoreCopies;
  return {.frontier = (index.slot_count(index.depth()) * position_bytes) + (slots / 8),
          .book = (book_bits / 8) + 2};
}

Frontier::Frontier(Index index, const CheckIn& check_in) : index_(std::move(index)) {
  const AnyGeometry geometry(index_.variant().shape);
  Walk(index_, [&](const Node& node, const Columns& position) {
    if (position.discs != index_.depth()) return;
    const Bits128 key = discs_key(geometry, node.own, node.occupied, false);
    low_halves_.push_back(key.low);
    if (has_wide_keys(index_)) high_halves_.push_back(key.high);
  }).run(check_in);
}

disc::AnyState Frontier::state_at(std::size_t number) const {
  const disc::AnyState strips = disc::start_state(index_.variant());
  const Bits128 key(low_halves_[number], high_halves_.empty() ? 0 : high_halves_[number]);
  const auto [own, occupied] = discs_of_key(AnyGeometry(index_.variant().shape), key);
  return state_of(own | strips.discs_of(index_.depth() % 2), occupied | strips.occupied(),
                  index_.depth());
}

Book Frontier::complete(std::span<const std::int8_t> scores, const CheckIn& check_in) const {
  if (scores.size() != size()) {
    fail_book("there are " + std::to_string(scores.size()) + " scores for " +
              std::to_string(size()) + " positions");
  }
  const AnyGeometry geometry(index_.variant().shape);
  Book book(index_);
  auto next = scores.begin();
  Walk(index_, [&](const Node& node, const Columns& position) {
    const bool searched = position.discs == index_.depth();
    book.set_score(position, searched ? *next++ : best_among_children(book, geometry, node));
  }).run(check_in);
  return book;
}

void check_consistency(const Book& book, const CheckIn& check_in) {
  const Index& index = book.index();
  const AnyGeometry geometry(index.variant().shape);
  std::uint64_t visited = 0;
  Walk(index, [&](const Node& node, const Columns& position) {
    ++visited;
    const auto score = book.score(position);
    if (score &&
        (position.discs == index.depth() || score == best_among_children(book, geometry, node)))
      return;
    fail_book(
        "the position " +
        disc::write_position(index.variant(), state_of(node.own, node.occupied, position.discs)) +
        (score ? " does not have the score of its best child" : " is missing"));
  }).run(check_in);
  const auto counts = book.counts();
  if (std::reduce(counts.begin(), counts.end()) != visited)
    fail_book("it has scores for positions that no book holds");
}

}  // namespace fourfall::book
