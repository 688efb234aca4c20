#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "browser/context.hpp"
#include "browser/launch/state/cookie_grants.hpp"
#include "browser/launch/state/profiles.hpp"
#include "net/guard/gatekeeper.hpp"

namespace jevbridge::browser {

class CloudBrowser;
class SharedBrowser;
struct Launch;

/// The browsers of one engine. Anonymous sessions get a fresh context each in a shared one, a
/// profile gets its own process, and a browser that someone else runs gets its own connection.
class Browsers {
 public:
  /// A context whose every connection `gatekeeper` rules on, with the task's cookies and storage.
  Async<std::shared_ptr<Context>> acquire(Scope& scope, const core::Task& task,
                                          const core::Settings& settings,
                                          std::shared_ptr<net::Gatekeeper> gatekeeper);
  /// Drops the contexts that tasks have left. Gives a fresh one to make ready and `keep`, in the
  /// headless browser that was used last, or null if none is wanted.
  Async<std::shared_ptr<Context>> openSpare(Scope& scope);
  Async<> close(Scope& scope);

  CookieGrants grants;

 private:
  using Acquired = Async<std::shared_ptr<Context>>;

  /// A context that waits for a session, with a blank tab.
  struct Spare {
    std::shared_ptr<SharedBrowser> browser;
    std::shared_ptr<Context> context;
    /// It has served a task, and was wiped.
    bool used = false;
  };

  Acquired inShared(Scope& scope, const core::Task& task, const core::Settings& settings,
                    Launch launch, bool guarded);
  Acquired openIn(Scope& scope, std::shared_ptr<SharedBrowser> browser, bool guarded,
                  bool justStarted);
  Acquired takeSpare(Scope& scope, std::shared_ptr<SharedBrowser> browser, bool mayBeUsed);
  void allowKeeping(Context& context, const std::shared_ptr<SharedBrowser>& browser, bool used);
  Acquired inProfile(Scope& scope, const core::Task& task, const core::Settings& settings,
                     Launch launch);
  Acquired inForeign(Scope& scope, const core::Task& task, const core::Settings& settings);

  /// By what they were launched with.
  std::map<std::string, std::shared_ptr<SharedBrowser>> shared_;
  std::vector<Spare> spares_;
  std::weak_ptr<SharedBrowser> lastHeadless_;
  bool shellLacksSandbox_ = false;
  Profiles profiles_;
  std::vector<std::shared_ptr<CloudBrowser>> rented_;
};

}  // namespace jevbridge::browser
