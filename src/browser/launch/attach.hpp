#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <jevbridge/core/task/settings.hpp>

#include "browser/cdp.hpp"

namespace jevbridge::browser {

/// Connects to a running browser by its http, https, ws or wss DevTools URL.
Async<std::shared_ptr<Cdp>> attach(Scope& scope, std::string url, core::Strings environment);

struct OwnBrowser {
  std::shared_ptr<Cdp> cdp;
  /// Its user data folder.
  std::filesystem::path folder;
};

/// Connects to the browser in which the user has switched remote debugging on.
Async<OwnBrowser> attachToOwn(Scope& scope, core::Settings settings);

}  // namespace jevbridge::browser
