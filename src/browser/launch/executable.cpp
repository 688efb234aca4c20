#include "browser/launch/executable.hpp"

#include <unistd.h>

#include <sstream>

#include "os/browsers.hpp"

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;
using os::variable;

constexpr const char* headlessShells[] = {"chromium-headless-shell", "chrome-headless-shell"};

bool runnable(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<fs::path> findProgram(const std::string& name, const core::Strings& environment) {
  if (core::contains(name, "/")) return runnable(name) ? std::optional(name) : std::nullopt;
  std::istringstream folders(variable(environment, "PATH", "/usr/local/bin:/usr/bin:/bin"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path candidate = fs::path(folder) / name;
    if (candidate.is_absolute() && runnable(candidate)) return candidate;
  }
  return std::nullopt;
}

fs::path findBrowser(const core::Settings& settings) {
  if (const auto& chosen = settings.browser.executable; !chosen.empty()) {
    if (const auto found = findProgram(chosen, settings.environment)) return *found;
    throw core::environmentError(fmt::format(
        "JEVBRIDGE_CHROME_EXECUTABLE names \"{}\", which is not a program that can be run.",
        chosen));
  }
  for (const std::string& name : os::usualBrowsers(settings.environment)) {
    if (const auto found = findProgram(name, settings.environment)) return *found;
  }
  const std::string command = os::browserInstallCommand();
  throw core::environmentError(
      "No Chromium, Chrome or Edge was found. Name yours in JEVBRIDGE_CHROME_EXECUTABLE, or "
      "install one" +
      (command.empty() ? "." : " with: " + command));
}

fs::path findLightestBrowser(const core::Settings& settings) {
  if (!settings.browser.executable.empty()) return findBrowser(settings);
  for (const char* name : headlessShells) {
    if (const auto found = findProgram(name, settings.environment)) return *found;
  }
  return findBrowser(settings);
}

bool hasBothBrowsers(const core::Settings& settings) {
  try {
    return findBrowser(settings) != findLightestBrowser(settings);
  } catch (const core::Error&) {
    return false;
  }
}

fs::path temporaryFolderFor(const fs::path& executable, const core::Strings& environment) {
  return os::snapFolder(executable, environment).value_or(variable(environment, "TMPDIR", "/tmp"));
}

fs::path dataFolderFor(const fs::path& executable, const core::Strings& environment) {
  const std::string home = variable(environment, "HOME", "");
  const fs::path data = variable(environment, "XDG_DATA_HOME", home + "/.local/share");
  if (home.empty() && !environment.contains("XDG_DATA_HOME")) {
    throw core::environmentError("Profiles need a home folder: set HOME or XDG_DATA_HOME.");
  }
  return os::snapFolder(executable, environment).value_or(data) / "jevbridge";
}

}  // namespace jevbridge::browser
