#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "browser/cdp.hpp"

namespace jevbridge::net {
class GuardProxy;
}

namespace jevbridge::browser {

class Hatch;

/// A session's share of a browser: a fresh CDP context, a profile's own process, or the default
/// context of a browser that someone else runs.
struct Context {
  std::shared_ptr<Cdp> cdp;
  /// The `browserContextId`; empty for the default context.
  std::string id;
  /// What its pages connect through. Null in a browser that is not ours.
  std::shared_ptr<net::GuardProxy> proxy;
  /// The target of a blank tab that it has open already, if any.
  std::string blankTab;
  /// Not ours: only the tabs that the session opened may be touched.
  bool attached = false;
  bool visible = false;
  /// Null unless the browser is confined, and cannot see our files.
  std::shared_ptr<Hatch> hatch;
  /// The values of the cookies that it was given, which are to be kept out of all output.
  std::vector<std::string> confidential;
  /// Its cookies are on loan from the user's browser, and may not be saved.
  bool borrowed = false;
  /// The origins that it has shown or was given storage for, and what keeps that up to date.
  std::set<std::string> origins;
  Cdp::Subscription originTracking;
  /// Gives the context back: disposes of it, or ends its process.
  std::function<Async<>(Scope&)> release;
  /// In place of that, keeps it for a later session. Empty unless it is a shared browser's.
  std::function<void(std::shared_ptr<Context>)> keep;
};

/// Whether the settings name a browser that we do not launch.
inline bool isForeign(const core::BrowserSettings& settings) {
  return settings.cloud || !settings.cdpUrl.empty();
}

}  // namespace jevbridge::browser
