#include "os/browsers.hpp"

#include <fstream>

namespace jevbridge::os {

namespace {

namespace fs = std::filesystem;

struct Brand {
  /// In the name of its executable, where the first letter may be a capital.
  std::string_view mark;
  /// Under ~/.config.
  const char* linuxFolder;
  const char* macApplication;
  /// Under ~/Library/Application Support.
  const char* macFolder;
};

constexpr Brand brands[] = {
    {"hromium", "chromium", "Chromium", "Chromium"},
    {"hrome", "google-chrome", "Google Chrome", "Google/Chrome"},
    {"dge", "microsoft-edge", "Microsoft Edge", "Microsoft Edge"},
};

bool onMac() {
  return platform().starts_with("darwin");
}

fs::path snapCommon(const Environment& environment) {
  return fs::path(variable(environment, "HOME", "")) / "snap/chromium/common";
}

bool startsSnap(const fs::path& executable) {
  std::error_code missing;
  // Ubuntu's chromium-browser is a script that starts the snap.
  return executable.string().starts_with("/snap/") ||
         fs::canonical(executable, missing).filename() == "snap" ||
         (executable.filename() == "chromium-browser" && fs::exists("/snap/bin/chromium", missing));
}

}  // namespace

std::vector<std::string> usualBrowsers(const Environment& environment) {
  std::vector<std::string> programs{
      "chromium",          "google-chrome-stable",      "google-chrome",
      "chromium-browser",  "microsoft-edge-stable",     "microsoft-edge",
      "/usr/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge",
      "/snap/bin/chromium"};
  for (const std::string& top : {std::string(), variable(environment, "HOME", "")}) {
    for (const Brand& brand : brands) {
      const std::string name = brand.macApplication;
      programs.push_back(top + "/Applications/" + name + ".app/Contents/MacOS/" + name);
    }
  }
  return programs;
}

std::string browserInstallCommand() {
  constexpr std::pair<const char*, const char*> commands[] = {
      {"linuxmint", "sudo apt-get install chromium"},
      {"ubuntu", "sudo snap install chromium"},
      {"debian", "sudo apt-get install chromium"},
      {"rhel", "sudo dnf install epel-release && sudo dnf install chromium"},
      {"fedora", "sudo dnf install chromium"},
      {"suse", "sudo zypper install chromium"},
      {"arch", "sudo pacman -S chromium"},
  };
  if (onMac()) return "brew install --cask google-chrome";
  std::ifstream release("/etc/os-release");
  std::string family;
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with("ID=") || line.starts_with("ID_LIKE=")) family += line;
  }
  for (const auto& [name, command] : commands) {
    if (family.find(name) != std::string::npos) return command;
  }
  return "";
}

std::vector<fs::path> userDataFolders(const fs::path& executable, const Environment& environment) {
  const std::string home = variable(environment, "HOME", "");
  const fs::path config = variable(environment, "CHROME_CONFIG_HOME",
                                   variable(environment, "XDG_CONFIG_HOME", home + "/.config"));
  const fs::path support = fs::path(home) / "Library/Application Support";
  std::vector<fs::path> folders;
  for (const Brand& brand : brands) {
    const bool own = executable.filename().string().find(brand.mark) != std::string::npos;
    folders.insert(own ? folders.begin() : folders.end(),
                   onMac() ? support / brand.macFolder : config / brand.linuxFolder);
  }
  folders.insert(startsSnap(executable) ? folders.begin() : folders.end(),
                 snapCommon(environment) / "chromium");
  return folders;
}

std::optional<fs::path> snapFolder(const fs::path& browser, const Environment& environment) {
  fs::path folder = snapCommon(environment);
  if (!startsSnap(browser) && browser.parent_path() != folder) return std::nullopt;
  std::error_code reportedWhenUsed;
  fs::create_directories(folder, reportedWhenUsed);
  return folder;
}

}  // namespace jevbridge::os
