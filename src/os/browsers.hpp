#pragma once

// Where each system keeps its browsers and their users' data.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "os/system.hpp"

namespace jevbridge::os {

/// Chromium, Chrome and Edge, in that order, by their names on PATH and their usual paths.
std::vector<std::string> usualBrowsers(const Environment& environment);
/// The shell command that installs one here. Empty on a system that is not known.
std::string browserInstallCommand();

/// Where a person's own browsers keep their profiles. That of `executable` is first.
std::vector<std::filesystem::path> userDataFolders(const std::filesystem::path& executable,
                                                   const Environment& environment);

/// A snap sees neither our /tmp nor the hidden folders of the home. For its executable, or its
/// user data folder, this gives a folder that it does see.
std::optional<std::filesystem::path> snapFolder(const std::filesystem::path& browser,
                                                const Environment& environment);

}  // namespace jevbridge::os
