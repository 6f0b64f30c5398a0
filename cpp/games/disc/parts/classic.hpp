// Connect 4. It is what the rules are without any part, so it only has a name.
#pragma once

#include "games/disc/part.hpp"

namespace fourfall::disc {

struct Classic : Part {
  static constexpr std::string_view kName = "classic";
  static constexpr Traits kTraits = kEveryTrait;

  static CatalogueEntry entry() {
    return {
        .description = "Connect 4",
        .aliases = {"connect4", "connect-four", "standard"},
        .combining_rule = "classic combines with nothing, since the other disc games build on it"};
  }
};

}  // namespace fourfall::disc
