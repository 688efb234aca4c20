#pragma once

#include <string>

#include "browser/tabs/tab_set.hpp"

namespace jevbridge::browser {

/// Gives the window's tabs, frames and workers this shape, and its context the permissions.
Async<> emulateIn(Scope& scope, Commons& commons, TabSet& tabs, core::Emulation emulation);

}  // namespace jevbridge::browser
