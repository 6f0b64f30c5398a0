// Everything that the threads solving one drop game share.
#pragma once

#include "search/drop/answered_replies.hpp"
#include "search/drop/local_table.hpp"
#include "search/drop/ordering.hpp"
#include "search/table/access.hpp"

namespace fourfall::drop {

template <class G, class Bucket>
struct Workspace {
  Workspace(Shape shape, bool mirror_symmetric, std::size_t table_bytes)
      : proofs(table_bytes),
        geometry(shape),
        wide(shape),
        ordering(geometry),
        fold_from(mirror_symmetric ? shape.cell_count() / 2 : kMaxGridBits) {}

  SharedTable<Bucket> proofs;
  LocalTablePool<typename G::Bits> local_tables;
  AnsweredReplies<G> answered_replies;
  G geometry;
  AnyGeometry wide;  // the layout of positions outside the searches
  Ordering<G> ordering;
  int fold_from;        // with fewer free cells, meeting a mirror image is too rare to pay for
  int table_from = 15;  // the least depth that goes to the shared table instead of a local one
  int share_from = 17;  // the least depth that repays coordination between threads
};

}  // namespace fourfall::drop
