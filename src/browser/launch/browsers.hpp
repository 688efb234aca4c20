#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "browser/context.hpp"
#include "browser/launch/state/cookie_grants.hpp"
#include "browser/launch/state/profiles.hpp"

namespace jevbridge::browser {

class CloudBrowser;
class SharedBrowser;
struct Launch;

/// The browsers of one engine. Anonymous sessions get a fresh context each in a shared one, a
/// profile gets its own process, and a browser that someone else runs gets its own connection.
class Browsers {
 public:
  /// A context whose traffic goes through `proxyServer`, with the task's cookies and storage.
  Async<std::shared_ptr<Context>> acquire(Scope& scope, const core::Task& task,
                                          const core::Settings& settings, std::string proxyServer);
  Async<> close(Scope& scope);

  CookieGrants grants;

 private:
  using Acquired = Async<std::shared_ptr<Context>>;

  Acquired inShared(Scope& scope, const core::Settings& settings, Launch launch);
  Acquired inProfile(Scope& scope, const core::Task& task, const core::Settings& settings,
                     Launch launch);
  Acquired inForeign(Scope& scope, const core::Task& task, const core::Settings& settings);

  /// By what they were launched with.
  std::map<std::string, std::shared_ptr<SharedBrowser>> shared_;
  bool shellLacksSandbox_ = false;
  Profiles profiles_;
  std::vector<std::shared_ptr<CloudBrowser>> rented_;
};

}  // namespace jevbridge::browser
