#include "common/engine_flags.hpp"

#include <array>

namespace jevbridge::app {
namespace {

struct SettingFlag {
  Flag flag;
  const char* variable;
  /// What a flag without a value sets.
  const char* fixed = nullptr;
};

const auto& settingFlags() {
  static const std::array<SettingFlag, 5> table = {{
      {{"--headed", "show the browser's window", "Browser"}, "JEVBRIDGE_DISPLAY", "visible"},
      {{"--headless", "show none (the default)", "Browser"}, "JEVBRIDGE_DISPLAY", "headless"},
      {{"--display KIND", "headless, visible or xvfb", "Browser"}, "JEVBRIDGE_DISPLAY"},
      {{"--cdp-url URL", "attach to a running browser", "Browser"}, "JEVBRIDGE_CDP_URL"},
      {{"--workspace DIR", "holds audit logs, downloads and screenshots"}, "JEVBRIDGE_WORKSPACE"},
  }};
  return table;
}

}  // namespace

std::vector<Flag> engineFlags() {
  std::vector<Flag> flags;
  for (const SettingFlag& each : settingFlags()) flags.push_back(each.flag);
  return flags;
}

json::object settingsFrom(const Arguments& arguments) {
  json::object settings;
  for (const auto& [flag, variable, fixed] : settingFlags()) {
    if (!arguments.has(flag.name())) continue;
    if (!settings.emplace(variable, fixed ? fixed : arguments.text(flag.name())).second) {
      throw usageError("give only one of --headed, --headless and --display");
    }
  }
  return settings;
}

}  // namespace jevbridge::app
