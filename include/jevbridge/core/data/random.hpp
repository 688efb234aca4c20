#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

namespace jevbridge::core {

/// Unguessable, since knowing an id is what lets a caller use a session or answer an approval.
inline std::string randomHex(std::size_t digits) {
  std::random_device entropy;
  std::string hex;
  while (hex.size() < digits) hex += fmt::format("{:08x}", entropy());
  return hex.substr(0, digits);
}

inline std::string randomUuid() {
  return fmt::format("{}-{}-4{}-a{}-{}", randomHex(8), randomHex(4), randomHex(3), randomHex(3),
                     randomHex(12));
}

}  // namespace jevbridge::core
