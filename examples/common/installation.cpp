#include "common/installation.hpp"

#include <fmt/format.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <climits>
#include <cstdlib>
#include <sstream>

#include "common/plumbing.hpp"

namespace jevbridge::app {

namespace fs = std::filesystem;

fs::path programFolder() {
#ifdef __APPLE__
  char path[PATH_MAX];
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return fs::canonical(path).parent_path();
#else
  return fs::read_symlink("/proc/self/exe").parent_path();
#endif
}

fs::path programOnPath(const fs::path& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path program = fs::path(folder) / name;
    if (program.is_absolute() && ::access(program.c_str(), X_OK) == 0 && !is_directory(program)) {
      return program;
    }
  }
  return {};
}

fs::path bundledFile(const fs::path& name) {
  fs::path installed = (programFolder() / JEVBRIDGE_DATA_FROM_BIN / name).lexically_normal();
  if (exists(installed)) return installed;
  if (fs::path built = programFolder() / name; exists(built)) return built;
  throw environmentError(fmt::format("{} is missing; install jevbridge again", installed.string()));
}

}  // namespace jevbridge::app
