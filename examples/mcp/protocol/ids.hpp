#pragma once

#include <random>
#include <string>
#include <string_view>

namespace jevbridge::mcp {

/// `prefix` and 24 hexadecimal digits that nobody can guess.
inline std::string randomId(std::string_view prefix) {
  std::random_device source;
  std::string id(prefix);
  for (int digit = 0; digit < 24; ++digit) id += "0123456789abcdef"[source() % 16];
  return id;
}

}  // namespace jevbridge::mcp
