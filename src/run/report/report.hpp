#pragma once

#include <filesystem>
#include <string>

namespace jevbridge::run {

/// An audit log as one piece of HTML that loads nothing else. A file that is no log is a usage
/// error; a damaged log is shown as far as it goes.
std::string reportPage(const std::filesystem::path& auditLog);

}  // namespace jevbridge::run
