#pragma once

#include <vector>

#include "common/flags.hpp"
#include "common/plumbing.hpp"

namespace jevbridge::app {

/// The flags that stand for settings: `--workspace`, `--cdp-url` and the display.
std::vector<Flag> engineFlags();

/// The engine option `settings`, for those flags.
json::object settingsFrom(const Arguments& arguments);

}  // namespace jevbridge::app
