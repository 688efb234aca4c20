#pragma once

#include "browser/tabs/tab.hpp"

namespace jevbridge::browser {

/// Makes the context's only tab blank, and clears its history, cookies, storage and permissions.
Async<> wipe(Scope& scope, TabPtr tab, Context& context);

}  // namespace jevbridge::browser
