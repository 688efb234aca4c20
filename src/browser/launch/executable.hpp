#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <jevbridge/core/task/settings.hpp>

#include "os/system.hpp"

namespace jevbridge::browser {

/// A program by its path, or by its name on the environment's PATH.
std::optional<std::filesystem::path> findProgram(const std::string& name,
                                                 const core::Strings& environment);

/// The configured browser, or else Chromium, Chrome or Edge from where they are usually installed.
std::filesystem::path findBrowser(const core::Settings& settings);

/// The same, but prefers Chromium's headless shell: the same engine without the browser's own
/// interface, in which a new context costs less than half as much.
std::filesystem::path findLightestBrowser(const core::Settings& settings);

/// Whether those two are different browsers.
bool hasBothBrowsers(const core::Settings& settings);

/// A folder for temporary files that `executable` can see.
std::filesystem::path temporaryFolderFor(const std::filesystem::path& executable,
                                         const core::Strings& environment);

/// Our folder for lasting files that `executable` can see. It may not exist yet.
std::filesystem::path dataFolderFor(const std::filesystem::path& executable,
                                    const core::Strings& environment);

}  // namespace jevbridge::browser
