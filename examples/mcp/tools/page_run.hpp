#pragma once

#include "mcp/sessions/errand.hpp"

namespace jevbridge::mcp {

/// `browser_run`: the goal's status, its actions, and the lines of the page that are new.
Async<Result> runGoal(Errand& errand, json::object arguments);

}  // namespace jevbridge::mcp
