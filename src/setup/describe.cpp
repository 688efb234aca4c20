#include "setup/describe.hpp"

#include <jevbridge/core/data/codec.hpp>

#include "setup/settings_table.hpp"
#include "setup/task_keys.hpp"

namespace jevbridge::setup {

json::value describe() {
  json::array settings;
  for (const Setting& row : settingsTable()) {
    settings.push_back({{"name", row.name},
                        {"aliases", core::toJson(row.aliases)},
                        {"default", row.fallback},
                        {"help", row.help},
                        {"dotenv", !(row.traits & Setting::trustedOnly)},
                        {"group", row.group}});
  }
  return {{"task", core::toJson(taskKeys())},
          {"verifiers", core::toJson(verifierKinds())},
          {"settings", std::move(settings)}};
}

}  // namespace jevbridge::setup
