#pragma once

// Reads each source of settings into a layer. An empty value counts as not set.

#include <filesystem>
#include <string>
#include <vector>

#include "setup/sources.hpp"

namespace jevbridge::setup {

using Notes = std::vector<std::string>;

/// An XDG folder: the one that `variable` names, else `underHome`; empty if there is no home.
std::filesystem::path userFolder(const core::Strings& environment, const std::string& variable,
                                 const std::string& underHome);

Layer callerLayer(const core::Strings& settings);
Layer environmentLayer(const core::Strings& environment);
Layer dotenvLayer(const std::filesystem::path& path, Notes& notes);

/// Our config file or ajevt's. `environment` serves its `{"env": …}` references.
Layer configLayer(const std::filesystem::path& path, const core::Strings& environment,
                  Notes& notes);

}  // namespace jevbridge::setup
