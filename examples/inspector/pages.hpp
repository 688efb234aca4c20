#pragma once

#include <string>

namespace jevbridge::app {

// Each is one piece of HTML that loads nothing else.

std::string inspectorPage();

std::string reportPage(const std::string& auditLog);

}  // namespace jevbridge::app
