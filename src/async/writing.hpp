#pragma once

#include <string_view>

#include "async/descriptor.hpp"

namespace jevbridge {

/// False, with the cause in `errno`, if not all of `bytes` were written.
inline bool writeWhole(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace jevbridge
