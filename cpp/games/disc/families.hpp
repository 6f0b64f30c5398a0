// Chooses the fastest rules that can play a variant. Searches are compiled for each family of games
// and each geometry, and not for each combination of parts.
#pragma once

#include <stdexcept>

#include "board/dispatch.hpp"
#include "games/disc/rules.hpp"

namespace fourfall::disc {
namespace family {

// The parts that change Connect 4 without replacing it. A part that leaves it a drop game has no
// hooks that a search calls.
template <class... Parts>
auto lines_of(PartList<Parts...>)
    -> decltype((PartList<>{} + ... +
                 std::conditional_t<Parts::kOwnFamily || Parts::kTraits.make_a_drop_game(),
                                    PartList<>, PartList<Parts>>{}));

using Lines = decltype(lines_of(Registry{}));

// The module for x86 processors without AVX2 is seldom used, and the checked build is not timed. So
// both spare the compiler half the copies.
template <class User>
auto with_line_geometry(Shape shape, User&& use) {
#if (defined(__x86_64__) && !defined(__AVX2__)) || defined(FOURFALL_CHECKED)
  return with_common_geometry(shape, use);
#else
  return with_geometry(shape, use);
#endif
}

template <class User>
auto choose(const Variant& variant, User& use, PartList<> /*none left*/) {
  return with_line_geometry(
      variant.shape, [&]<class G>(const G& /*geometry*/) { return use(Rules<G, Lines>(variant)); });
}

template <class User, class First, class... Rest>
auto choose(const Variant& variant, User& use, PartList<First, Rest...> /*candidates*/) {
  if constexpr (First::kOwnFamily) {
    if (variant.has(First::kName)) {
      if (AnyRules(variant).rule_changes() > 1)
        throw std::logic_error(variant.name() + " mixes two families");
      return with_common_geometry(variant.shape, [&]<class G>(const G& /*geometry*/) {
        return use(Rules<G, PartList<First>>(variant));
      });
    }
  }
  return choose(variant, use, PartList<Rest...>{});
}

}  // namespace family

// Calls `use(rules)`.
template <class User>
auto with_rules(const Variant& variant, User&& use) {
  return family::choose(variant, use, Registry{});
}

}  // namespace fourfall::disc
