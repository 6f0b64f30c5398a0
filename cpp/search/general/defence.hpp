// Proves that an attacker never wins a game that can go on for ever, by a defending strategy: a set
// of positions that holds the result of every step of the attacker's and of one of the defender's.
// While the defender follows it, play stays in the set or reaches a position where the attacker is
// already proven not to win.
//
// Proof-number search proposes the defender's steps. What it concludes from a repetition may be
// false on another path (the graph history interaction problem), so none of that is trusted: only a
// set that closes is a proof.
#pragma once

#include <mutex>
#include <vector>

#include "search/general/proof_number_search.hpp"

namespace fourfall::general {

// The memory for a strategy, which a solver lends to one thread at a time.
struct DefenceMemory {
  std::size_t bytes;
  std::mutex mutex{};
};

template <disc::GameRules R>
class Defence {
 public:
  using State = typename R::State;

  Defence(const GameTree<R>& tree, ProofNumberSearch<R>& search, int attacker, std::size_t bytes)
      : tree_(tree),
        search_(search),
        attacker_(attacker),
        set_(static_cast<std::uint32_t>(std::min<std::size_t>(bytes / kBytesEach, 1U << 30U))) {}

  // What is proven of `root`, which may be a win after all, or nothing more if memory is too small.
  // No verdict means that the counter ran out.
  std::optional<Verdict> prove(const State& root) {
    if (!enter(root)) return Verdict{};
    while (!path_.empty()) {
      Visit& visit = path_.back();
      if (!visit.judged) {
        const auto verdict = search_.settle(visit.state, attacker_, &set_);
        if (!verdict) return std::nullopt;
        const bool lost = verdict->wins[attacker_] > kNever;
        if (path_.size() == 1 && (lost || verdict->attacker_never_wins)) return verdict;
        if (!(lost ? take_back() : list_steps(visit, *verdict))) return Verdict{};
      } else if (steps_.size() == visit.first_step) {
        path_.pop_back();
      } else {
        const State child = tree_.play(visit.state, steps_.back());
        steps_.pop_back();
        if (!enter(child)) return Verdict{};
      }
    }
    search_.record_never_wins(set_, attacker_);
    return Verdict{.attacker_never_wins = true};
  }

 private:
  // A position of the set from which not all steps have been followed yet.
  struct Visit {
    State state;
    std::size_t first_step;  // those still to follow are in `steps_` from here on
    std::uint32_t number;    // in the set
    bool judged = false;
    int setbacks = 0;
  };

  // The path can hold every position, with some steps each, in vectors that are half empty.
  static constexpr std::size_t kBytesEach =
      sizeof(Key<typename R::Bits>) + (2 * (sizeof(Visit) + (8 * sizeof(Step))));

  // Adds a position, unless it needs no more work. Returns false if there is no room for it, or if
  // it is lost within a turn: the search proposes that only for a loss too long to be counted.
  bool enter(const State& state) {
    const Range known = static_range(tree_.rules, state, attacker_);
    if (known.exact() || tree_.rules.moves(state).empty()) return known.lower == kNever;
    const auto key = tree_.key_of(state);
    if (set_.find(key) || search_.known_never_to_win(key, attacker_)) return true;
    if (!set_.can_hold(1)) return false;
    set_.make_room(1, [] { return false; });
    path_.push_back({state, steps_.size(), set_.insert(key)});
    return true;
  }

  // Queues the steps to follow: the defender's chosen one, or all of the attacker's that matter.
  // Returns false if they exceed the memory.
  bool list_steps(Visit& visit, const Verdict& verdict) {
    visit.judged = true;
    if (verdict.attacker_never_wins) return true;
    if (visit.state.mover != attacker_) {
      steps_.push_back(verdict.step);
      return true;
    }
    search_.list_steps(visit.state, steps_);
    return steps_.size() <= std::size_t{8} * set_.capacity();
  }

  // The last position is lost, so the one before it has to be judged again. All that was added
  // since that one may rest on the loss, and goes; nothing earlier leads there but along the path.
  // Returns false if the table seems too small to remember such losses.
  bool take_back() {
    path_.pop_back();
    Visit& parent = path_.back();
    set_.truncate(parent.number + 1);
    steps_.resize(parent.first_step);
    parent.judged = false;
    return ++parent.setbacks <= disc::kMaxMoves;
  }

  const GameTree<R>& tree_;
  ProofNumberSearch<R>& search_;
  int attacker_;
  PositionSet<typename R::Bits> set_;
  std::vector<Visit> path_;
  std::vector<Step> steps_;
};

}  // namespace fourfall::general
