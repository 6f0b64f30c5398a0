// What the libFuzzer harnesses share. An InputError is the one right way to refuse input; any other
// exception, a sanitizer's report or a broken invariant ends the run.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "games/errors.hpp"
#include "games/new_game.hpp"

void fuzz(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

// Takes one byte off the input to choose a variant.
inline std::shared_ptr<const fourfall::Variant> take_variant(std::string_view& input) {
  constexpr std::array kNames{
      "classic",
      "classic:size=3x2,connect=3",
      "classic:size=16x7",
      "five:size=3x2",
      "popout:size=2x2,full=choice",
      "popout+five+powerup:size=3x2",
      "powerup:size=12x3",
      "pop10:size=3x2,connect=3,target=2",
      "quatro",
      "quatro:players=4,tiles=R1.R1.R1m.G1.G2s.G2s.G7.Y2p.Y7.Y7m.B9.B9.B1p.B2"};
  static const auto variants = [&] {
    std::vector<std::shared_ptr<const fourfall::Variant>> parsed;
    for (const char* name : kNames)
      parsed.push_back(std::make_shared<fourfall::Variant>(fourfall::Variant::parse(name)));
    return parsed;
  }();
  const auto choice = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  return variants[choice % variants.size()];
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    if (size > 0) fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const fourfall::InputError& error) {
    require(*error.what() != '\0');
  }
  return 0;
}
