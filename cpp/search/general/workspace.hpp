// What the threads of the general search share, and how a solver's memory is divided for it.
#pragma once

#include <memory>

#include "search/exact_search.hpp"
#include "search/general/defence.hpp"
#include "search/general/history_numbers.hpp"
#include "search/general/reachable_set.hpp"

namespace fourfall::general {

// Whether to use proof-number search. It needs good first guesses, which the games that are won by
// a line have; and where play can go on for ever it finds the defences that prove draws.
inline bool suits_proof_numbers(const Variant& variant) {
  return variant.traits.line_wins || !variant.traits.play_always_ends;
}

// How a solver's memory is divided, in bytes.
struct MemoryShares {
  MemoryShares(const Variant& variant, std::size_t total)
      : drop_search(
            static_cast<std::size_t>(variant.drop_search_share * static_cast<double>(total))),
        proof_numbers(suits_proof_numbers(variant) ? (total - drop_search) / 8 : 0),
        // Where play always ends, the searches prove draws by themselves.
        defence(variant.traits.play_always_ends ? 0 : proof_numbers / 2),
        reachable_set(variant.traits.play_always_ends ? 0
                                                      : (total - drop_search - proof_numbers) / 2),
        table(total - drop_search - proof_numbers - defence - reachable_set) {}

  std::size_t drop_search;
  std::size_t proof_numbers;
  std::size_t defence;
  std::size_t reachable_set;
  std::size_t table;
};

// Everything that the threads solving one variant share.
template <disc::GameRules R>
struct Workspace {
  Workspace(const Variant& game, MemoryShares memory)
      : proofs(memory.table),
        reachable{memory.reachable_set},
        defence{memory.defence},
        variant(game) {
    if (const auto drop_game = game.drop_game())
      drop_search = make_drop_search(*drop_game, memory.drop_search);
    if (suits_proof_numbers(game))
      numbers = std::make_unique<ProofNumberTable>(memory.proof_numbers);
  }

  SharedTable<BucketFor<R>> proofs;
  SharedReachableSet<R> reachable;
  DefenceMemory defence;
  std::unique_ptr<ProofNumberTable> numbers;  // if proof numbers suit the game
  std::unique_ptr<DropSearch> drop_search;    // if the game can become a drop game
  HistoryNumbers histories;
  Variant variant;
};

}  // namespace fourfall::general
