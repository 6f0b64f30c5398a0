// The names of a variant, such as "popout+five": reading them, and which may go together.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/catalogue.hpp"

namespace fourfall {

using VariantParts = std::vector<const CatalogueEntry*>;

// In the catalogue's order. Throws a variant error that suggests the nearest valid names.
VariantParts read_variant_names(std::string_view list);

std::string joined_names(const VariantParts& parts);

// The end of a message that offers `valid` instead.
std::string suggest(std::string_view valid);

}  // namespace fourfall
