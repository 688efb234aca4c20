#pragma once

#include "browser/tabs/tab.hpp"

namespace jevbridge::browser {

/// Makes the context's only tab blank, and clears its history, cookies, storage and permissions.
/// Throws if its pages may have left something that this would not reach.
Async<> wipe(Scope& scope, TabPtr tab, Commons& commons);

}  // namespace jevbridge::browser
