#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "setup/sources.hpp"

namespace jevbridge::setup {

inline constexpr std::string_view secretPrefix = "JEVBRIDGE_SECRET_";
inline constexpr std::string_view secretDomainsPrefix = "JEVBRIDGE_SECRET_DOMAINS_";

struct Setting {
  enum Trait : std::uint8_t {
    /// Its value is never shown.
    hidden = 1,
    /// A `.env` file may not set it.
    trustedOnly = 2,
  };

  /// Ends in `<NAME>` for a family of variables.
  std::string name;
  /// The default, in words.
  std::string fallback;
  std::string help;
  /// Null for a setting that is read together with others.
  std::function<void(core::Settings&, const Given&)> apply;
  int traits = 0;
  std::vector<std::string> aliases;
  std::string group;
};

const std::vector<Setting>& settingsTable();

/// `variable` as the table spells it, whatever its prefix or alias; empty if it is not a setting.
std::string tableName(std::string_view variable);

/// The row for a name that `tableName` gave.
const Setting& settingNamed(std::string_view name);

/// Whether an unknown variable is so near to a setting that it must have been meant as one.
bool looksMisspelt(std::string_view variable);

/// " (did you mean …?)" for an unknown variable.
std::string settingSuggestion(std::string_view variable);

}  // namespace jevbridge::setup
