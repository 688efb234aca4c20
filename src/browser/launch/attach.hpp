#pragma once

#include <memory>
#include <string>

#include <jevbridge/core/task/task.hpp>

#include "browser/cdp.hpp"

namespace jevbridge::browser {

/// Connects to a running browser by its http, https, ws or wss DevTools URL.
Async<std::shared_ptr<Cdp>> attach(Scope& scope, std::string url, core::Strings environment);

}  // namespace jevbridge::browser
