#include <cstdint>

#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto& [name, check] : jevbridge::fuzz::targets) {
    check({reinterpret_cast<const char*>(data), size});
  }
  return 0;
}
