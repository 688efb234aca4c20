#include "common/installation.hpp"

#include <fmt/format.h>

#include <jevbridge/core/error.hpp>

namespace jevbridge::app {

namespace fs = std::filesystem;

fs::path programFolder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path bundledFile(const fs::path& name) {
  fs::path installed = (programFolder() / JEVBRIDGE_DATA_FROM_BIN / name).lexically_normal();
  if (exists(installed)) return installed;
  if (fs::path built = programFolder() / name; exists(built)) return built;
  throw core::environmentError(
      fmt::format("{} is missing; install jevbridge again", installed.string()));
}

}  // namespace jevbridge::app
