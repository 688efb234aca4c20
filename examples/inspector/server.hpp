#pragma once

#include <string>

#include "inspector/workbench.hpp"

namespace jevbridge::app {

/// Serves the inspector's page on 127.0.0.1 while `loop` runs, and gives its address. Port 0 is
/// any free one.
std::string serveInspector(Loop& loop, Workbench& workbench, int port);

}  // namespace jevbridge::app
