#include "games/variant_names.hpp"

#include <algorithm>

#include "games/errors.hpp"
#include "games/strings.hpp"

namespace fourfall {
namespace {

std::string_view nearest_name(const std::string& name) {
  std::vector<std::string_view> known;
  for (const CatalogueEntry& entry : catalogue()) known.push_back(entry.name);
  for (const CatalogueEntry& entry : catalogue())
    known.insert(known.end(), entry.aliases.begin(), entry.aliases.end());
  const std::string_view closest = text::nearest(name, known);
  for (const CatalogueEntry& entry : catalogue()) {
    if (std::ranges::count(entry.aliases, closest) > 0) return entry.name;
  }
  return closest;
}

std::vector<std::string> partners_of(const CatalogueEntry& entry) {
  std::vector<std::string> names;
  for (const CatalogueEntry& other : catalogue()) {
    if (can_combine(entry, other)) names.emplace_back(other.name);
  }
  return names;
}

// Of the parts that do not go with some other, the one that goes with the fewest games at all.
const CatalogueEntry* odd_one_out(const VariantParts& parts) {
  const CatalogueEntry* odd = nullptr;
  for (const CatalogueEntry* part : parts) {
    const bool fits = std::ranges::all_of(parts, [&](const CatalogueEntry* other) {
      return other == part || can_combine(*part, *other);
    });
    if (!fits && (odd == nullptr || partners_of(*part).size() < partners_of(*odd).size()))
      odd = part;
  }
  return odd;
}

std::string suggest_allowed(VariantParts parts) {
  while (const CatalogueEntry* odd = odd_one_out(parts)) std::erase(parts, odd);
  return suggest(parts.empty() ? std::string(catalogue().front().name) : joined_names(parts));
}

std::string combining_rule(const CatalogueEntry& entry) {
  if (!entry.combining_rule.empty()) return std::string(entry.combining_rule);
  const auto partners = partners_of(entry);
  return std::string(entry.name) + " combines " +
         (partners.empty() ? "with nothing" : "only with " + text::joined(partners, " and "));
}

const CatalogueEntry& entry_named(std::string_view piece) {
  const std::string name = text::lowered(piece);
  if (name.find('=') != std::string::npos || (text::is_digit(name.back()) && name.find('x') == 1)) {
    fail_variant("options follow a name and a colon, as in 'classic:size=8x7', but got " +
                 text::quoted(piece));
  }
  if (text::whole_number(name))
    fail_variant(text::quoted(piece) + " looks like moves, not a variant" + suggest("classic"));
  const auto entry = std::ranges::find(catalogue(), name, &CatalogueEntry::name);
  if (entry == catalogue().end())
    fail_variant("unknown variant " + text::quoted(piece) + suggest(nearest_name(name)));
  return *entry;
}

}  // namespace

VariantParts read_variant_names(std::string_view list) {
  VariantParts parts;
  std::string_view repeated;
  for (const std::string_view piece : text::split(list, '+')) {
    if (piece.empty()) fail_variant("a variant name is missing" + suggest_allowed(parts));
    const CatalogueEntry* entry = &entry_named(piece);
    if (std::ranges::count(parts, entry) > 0) {
      repeated = entry->name;
    } else {
      parts.insert(std::ranges::upper_bound(parts, entry), entry);
    }
  }
  if (!repeated.empty())
    fail_variant(text::quoted(repeated) + " is named twice" + suggest_allowed(parts));
  if (const CatalogueEntry* odd = odd_one_out(parts))
    fail_variant(combining_rule(*odd) + suggest_allowed(parts));
  return parts;
}

std::string joined_names(const VariantParts& parts) {
  std::vector<std::string> names;
  for (const CatalogueEntry* part : parts) names.emplace_back(part->name);
  return text::joined(names, "+");
}

std::string suggest(std::string_view valid) {
  return "; did you mean '" + std::string(valid) + "'?";
}

}  // namespace fourfall
