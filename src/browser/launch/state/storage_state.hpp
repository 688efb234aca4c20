#pragma once

// Cookies and local storage, in the format of Playwright's storage-state files.

#include <string>

#include <jevbridge/core/task/task.hpp>

#include "browser/context.hpp"

namespace jevbridge::browser {

struct StorageState {
  /// As `Storage.setCookies` takes them.
  json::array cookies;
  /// By origin.
  std::map<std::string, core::Strings> localStorage;
};

/// Throws a usage error that says what is wrong with the file.
StorageState readStorageState(const std::string& path);
/// One cookie of a file, or of `Storage.getCookies`, as `Storage.setCookies` takes it.
json::object settableCookie(const json::object& cookie);

/// Call before any tab is open in `context`.
Async<> applyStorageState(Scope& scope, Context& context, StorageState state);
/// Keeps `context.origins` up to date, so that their storage can be saved.
void trackOrigins(Context& context);
/// Of a browser that someone else runs, only the sites that the session visited are saved.
Async<> saveStorageState(Scope& scope, Context& context, std::string path);

}  // namespace jevbridge::browser
