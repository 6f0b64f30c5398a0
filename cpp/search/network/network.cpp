#include "search/network/network.hpp"

#include <stdexcept>

namespace fourfall::network {

Network::Network(const Shape& grid, std::string_view weights)
    : shape(grid), by_input(static_cast<std::size_t>(kPlanes * plane_size(grid))) {
  if (weights.size() != 2 * weight_count(grid))
    throw std::invalid_argument("the number of weights does not suit the grid");
  const auto read = [&](auto& row) {
    for (std::int16_t& value : row.values) {
      value = static_cast<std::int16_t>(static_cast<std::uint8_t>(weights[0]) |
                                        static_cast<std::uint8_t>(weights[1]) << 8U);
      if (std::abs(value) > kLargestWeight) throw std::invalid_argument("a weight is too large");
      weights.remove_prefix(2);
    }
  };
  std::ranges::for_each(by_input, read);
  read(first_bias);
  std::ranges::for_each(second, read);
  read(second_bias);
  std::ranges::for_each(outputs, read);
  read(output_bias);
}

}  // namespace fourfall::network
