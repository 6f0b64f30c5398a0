// The general search against plain values, in games that lack one trait or all of them.
#include "checks.hpp"
#include "plain.hpp"

namespace fourfall::checks {
namespace {

bool agrees_with_plain_values(const std::string& name) {
  const Variant variant = Variant::parse(name);
  const auto values = plain_values(disc::AnyRules(variant));
  std::vector<std::pair<disc::AnyState, int>> sample;
  Random random(9, 0);
  std::ranges::copy_if(values, std::back_inserter(sample), [&](const auto& /*each*/) {
    return random.below(static_cast<int>(values.size())) < 300;
  });
  std::atomic<int> right{0};
  const auto position = [&](std::size_t index) { return Position{{sample[index].first}}; };
  const auto compare = [&](std::size_t index, const std::vector<Evaluation>& found) {
    const Evaluation& ours = found.front();
    const int value = static_cast<int>(ours.lower) * ours.distance.value_or(0);
    right += ours.exact && value == sample[index].second ? 1 : 0;
  };
  Solver(2, 16 << 20).evaluate({variant, sample.size(), position}, {}, {compare});
  return sample.size() > 100 && right == std::ssize(sample);
}

}  // namespace

int check_general_search() {
  int failures = 0;
  // The first three have the rule of extra_part.hpp.
  for (const std::string name : {"flip:size=4x3,connect=3", "popout+flip:size=3x3,connect=3",
                                 "misere+flip:size=3x3,connect=3", "pie:size=4x3,connect=3",
                                 "five+powerup:size=2x2,connect=4,strips=xx"})
    failures += report("values of " + name, agrees_with_plain_values(name));
  return failures;
}

}  // namespace fourfall::checks
