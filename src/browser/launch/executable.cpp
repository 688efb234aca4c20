#include "browser/launch/executable.hpp"

#include <unistd.h>

#include <sstream>

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

constexpr const char* usualBrowsers[] = {
    "chromium",
    "google-chrome-stable",
    "google-chrome",
    "chromium-browser",
    "microsoft-edge-stable",
    "microsoft-edge",
    "/usr/bin/chromium",
    "/opt/google/chrome/chrome",
    "/opt/microsoft/msedge/msedge",
    "/snap/bin/chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
};

constexpr const char* headlessShells[] = {"chromium-headless-shell", "chrome-headless-shell"};

bool runnable(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
}

/// Ubuntu's chromium-browser starts the snap, which sees neither /tmp nor hidden home folders.
std::optional<fs::path> snapFolder(const fs::path& executable, const core::Strings& environment) {
  const bool snap = executable.string().starts_with("/snap/") ||
                    (executable.filename() == "chromium-browser" && runnable("/snap/bin/chromium"));
  if (!snap) return std::nullopt;
  fs::path folder = fs::path(variable(environment, "HOME", "")) / "snap/chromium/common";
  std::error_code reportedWhenUsed;
  fs::create_directories(folder, reportedWhenUsed);
  return folder;
}

}  // namespace

std::string variable(const core::Strings& environment, const std::string& name,
                     const std::string& absent) {
  const auto found = environment.find(name);
  return found == environment.end() || found->second.empty() ? absent : found->second;
}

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
  for (const char* name : usualBrowsers) {
    if (const auto found = findProgram(name, settings.environment)) return *found;
  }
  throw core::environmentError(
      "No Chromium, Chrome or Edge was found. Install one, or set JEVBRIDGE_CHROME_EXECUTABLE.");
}

fs::path findLightestBrowser(const core::Settings& settings) {
  if (!settings.browser.executable.empty()) return findBrowser(settings);
  for (const char* name : headlessShells) {
    if (const auto found = findProgram(name, settings.environment)) return *found;
  }
  return findBrowser(settings);
}

fs::path temporaryFolderFor(const fs::path& executable, const core::Strings& environment) {
  return snapFolder(executable, environment).value_or(variable(environment, "TMPDIR", "/tmp"));
}

fs::path dataFolderFor(const fs::path& executable, const core::Strings& environment) {
  const std::string home = variable(environment, "HOME", "");
  const fs::path data = variable(environment, "XDG_DATA_HOME", home + "/.local/share");
  if (home.empty() && !environment.contains("XDG_DATA_HOME")) {
    throw core::environmentError("Profiles need a home folder: set HOME or XDG_DATA_HOME.");
  }
  return snapFolder(executable, environment).value_or(data) / "jevbridge";
}

}  // namespace jevbridge::browser
