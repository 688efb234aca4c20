#pragma once

#include <functional>
#include <memory>
#include <string>

#include "browser/cdp.hpp"

namespace jevbridge::browser {

/// A session's share of a browser: a fresh CDP context, a profile's own process, or the default
/// context of a browser that someone else runs.
struct Context {
  std::shared_ptr<Cdp> cdp;
  /// The `browserContextId`; empty for the default context.
  std::string id;
  /// Not ours: only the tabs that the session opened may be touched.
  bool attached = false;
  bool visible = false;
  /// Gives the context back: disposes of it, or ends its process.
  std::function<Async<>(Scope&)> release;
};

}  // namespace jevbridge::browser
