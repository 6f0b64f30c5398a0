// The search for play, as the solver sees it: advice and estimates where nothing is proven.
#pragma once

#include <span>
#include <vector>

#include "search/exact_search.hpp"
#include "search/play/heuristic_table.hpp"
#include "search/table/busy_marks.hpp"

namespace fourfall::play {

struct Guess {
  int action;
  double points;  // expected, for the player to move
  double margin;  // how much a far longer search may change them
};

// What lasts from one search to the next, and is shared by their threads.
struct Workspace {
  const Variant& variant;
  ExactSearch& prover;
  HeuristicTable table;
  BusyMarks busy{};
};

// A guess for each of these legal actions, best first, once the counter has run out or nothing is
// left to find. Unless the request is for `each_move`, only the first has points of its own.
std::vector<Guess> search(Workspace& workspace, const disc::Position& position,
                          std::span<const int> actions, const Request& request,
                          NodeCounter& counter, ThreadRole role);

}  // namespace fourfall::play
