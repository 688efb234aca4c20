#pragma once

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Runs the action's JavaScript in the top frame's own world. Its result is the `detail`.
Async<Delivery> runScript(Attempt& attempt);

}  // namespace jevbridge::browser
