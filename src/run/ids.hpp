#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

namespace jevbridge::run {

/// Unguessable, since knowing an id is what lets a caller use a session or answer an approval.
inline std::string randomHex(std::size_t digits) {
  std::random_device entropy;
  std::string hex;
  while (hex.size() < digits) hex += fmt::format("{:08x}", entropy());
  return hex.substr(0, digits);
}

inline std::string randomUuid() {
  const std::string hex = randomHex(29);
  return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18) + randomHex(1));
}

}  // namespace jevbridge::run
