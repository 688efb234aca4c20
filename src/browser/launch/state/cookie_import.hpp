#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "async/scope.hpp"
#include "browser/launch/state/cookie_jar.hpp"

namespace jevbridge::browser {

/// Which of the user's cookies are meant. An empty list leaves nothing out.
struct CookieSelection {
  /// Exact ones, such as "https://example.com".
  std::vector<std::string> origins;
  std::vector<std::string> names;
};

/// Reads no value.
std::vector<CookieJar::Entry> listCookies(const core::Settings& settings,
                                          const CookieSelection& selection);

/// The selected cookies as `Storage.setCookies` takes them, each narrowed to its granted origin.
/// Chromium itself decrypts them, from a copy of those rows that is gone when this returns.
Async<json::array> importCookies(Scope& scope, core::Settings settings, CookieSelection selection);

}  // namespace jevbridge::browser
