#pragma once

// The two pages. Each is one piece of HTML that loads nothing else.

#include <filesystem>
#include <string>

namespace jevbridge::app {

std::string inspectorPage();

/// A file that is no audit log is a usage error; a damaged log is shown as far as it goes.
std::string reportPage(const std::filesystem::path& auditLog);

}  // namespace jevbridge::app
