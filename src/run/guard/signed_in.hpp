#pragma once

// The requests behind signed-in work. Asking the user's consent is the caller's job.

#include <boost/describe/class.hpp>
#include <string>
#include <vector>

#include "run/run.hpp"

namespace jevbridge::run {

struct CookieListRequest {
  std::vector<std::string> origins;
  /// Counted from 1.
  int offset = 1;
  int limit = 20;
};
BOOST_DESCRIBE_STRUCT(CookieListRequest, (), (origins, offset, limit))

struct CookieImportRequest {
  std::vector<std::string> origins;
  std::vector<std::string> cookieNames;
};
BOOST_DESCRIBE_STRUCT(CookieImportRequest, (), (origins, cookieNames))

struct CookieRevokeRequest {
  /// Empty for all.
  std::string grantId;
};
BOOST_DESCRIBE_STRUCT(CookieRevokeRequest, (), (grantId))

Async<json::value> listCookies(Run& run, CookieListRequest request);
Async<json::value> importCookies(Run& run, CookieImportRequest request);
Async<json::value> revokeCookies(Run& run, CookieRevokeRequest request);
Async<json::value> listProfiles(Run& run);
/// Shows the task's `url` in its `profile` until a person closes the window or the call is
/// cancelled.
Async<json::value> login(Run& run);

/// Writes the task's `saveStorageState`, unless the run failed: that must not replace a good file.
Async<> saveStateAfterTask(Run& run);

}  // namespace jevbridge::run
