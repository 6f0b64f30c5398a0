// Every rule part of the disc games. Their order is that of the names in a variant's text, and
// that in which their hooks are called.
#pragma once

#include "games/disc/parts/classic.hpp"
#include "games/disc/parts/five.hpp"
#include "games/disc/parts/misere.hpp"
#include "games/disc/parts/pie.hpp"
#include "games/disc/parts/pop10.hpp"
#include "games/disc/parts/popout.hpp"
#include "games/disc/parts/powerup.hpp"

// A build may add a part of its own, called Extra, by naming its header. The native checks do.
#ifdef FOURFALL_EXTRA_PART
#include FOURFALL_EXTRA_PART
#endif

namespace fourfall::disc {

// clang-format off
using BuiltInParts = PartList<
    Classic
  , PopOut
  , Five
  , PowerUp
  , Pop10
  , Misere
  , Pie
>;
// clang-format on

#ifdef FOURFALL_EXTRA_PART
using Registry = decltype(BuiltInParts{} + PartList<Extra>{});
#else
using Registry = BuiltInParts;
#endif

}  // namespace fourfall::disc
