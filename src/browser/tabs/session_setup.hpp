#pragma once

#include <string>

#include "browser/cdp.hpp"
#include "browser/window.hpp"

namespace jevbridge::browser {

/// Sets up the session of a paused tab (`top`) or frame and lets it run, in one burst.
Reply prepareSession(Cdp& cdp, const std::string& sessionId, const WindowOptions& options,
                     bool top);

}  // namespace jevbridge::browser
