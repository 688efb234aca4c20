#include "browser/launch/browsers.hpp"

#include <fmt/ranges.h>

#include "browser/launch/attach.hpp"
#include "browser/launch/authorities.hpp"
#include "browser/launch/chromium.hpp"
#include "browser/launch/cloud.hpp"
#include "browser/launch/executable.hpp"
#include "browser/launch/finally.hpp"
#include "browser/launch/shared_browser.hpp"
#include "browser/launch/state/storage_state.hpp"
#include "net/guard/proxy.hpp"
#include "os/browsers.hpp"

namespace jevbridge::browser {

namespace {

/// However short the time for closing down is, a busy browser is not taken for a hung one.
constexpr std::int64_t leastPatienceMs = 2000;

void refuseConflicts(const core::Task& task, const core::Settings& settings) {
  const auto refuseIf = [](bool conflict, std::string_view key, std::string_view other) {
    if (conflict) throw core::usageError(fmt::format("{} cannot be used with {}.", key, other));
  };
  const core::BrowserSettings& browser = settings.browser;
  const bool caCert = !task.caCert.empty() || !settings.caCert.empty();
  const bool granted = !task.cookieGrant.empty();
  refuseIf(granted && !task.profile.empty(), "cookieGrant", "profile");
  refuseIf(granted && !task.storageState.empty(), "cookieGrant", "storageState");
  refuseIf(granted && !task.saveStorageState.empty(), "cookieGrant", "saveStorageState");
  refuseIf(caCert && !browser.profileDir.empty() && task.profile.empty() && !granted, "caCert",
           "JEVBRIDGE_CHROME_PROFILE_DIR, whose preferences are not ours to change");
  if (!isForeign(browser)) return;
  const std::string_view foreign = "a browser that jevbridge did not launch";
  refuseIf(!task.profile.empty(), "profile", foreign);
  refuseIf(granted, "cookieGrant", foreign);
  refuseIf(!task.proxy.empty() || !settings.proxy.empty(), "proxy", foreign);
  refuseIf(!task.hostMappings.empty() || !settings.hostMappings.empty(), "hostMappings", foreign);
  refuseIf(caCert, "caCert", foreign);
  refuseIf(task.ignoreHttpsErrors || settings.ignoreHttpsErrors, "ignoreHttpsErrors", foreign);
  refuseIf(browser.cloud && (!task.files.empty() || task.url.starts_with("file:")), "A local file",
           "a cloud browser");
}

Launch launchFor(const core::Task& task, const core::Settings& settings) {
  Launch launch;
  launch.authorities = readAuthorities(settings.caCert);
  for (auto& each : readAuthorities(task.caCert)) launch.authorities.push_back(std::move(each));
  launch.ignoreHttpsErrors = task.ignoreHttpsErrors || settings.ignoreHttpsErrors;
  launch.bindsCookiesToOrigins = !task.cookieGrant.empty();
  return launch;
}

std::shared_ptr<net::GuardProxy> newProxy(const Scope& scope) {
  return std::make_shared<net::GuardProxy>(scope.executor(), std::weak_ptr<net::Gatekeeper>());
}

Async<> closeProfile(Scope& scope, std::shared_ptr<Chromium> browser,
                     std::shared_ptr<HeldProfile> profile) {
  co_await browser->close(scope);
  profile->lock = Descriptor();
}

Async<> leave(Scope& scope, std::shared_ptr<Finally> finally,
              std::shared_ptr<CloudBrowser> rented) {
  finally->now();
  if (rented) co_await rented->stop(scope);
}

}  // namespace

Async<std::shared_ptr<Context>> Browsers::acquire(Scope& scope, const core::Task& task,
                                                  const core::Settings& settings,
                                                  std::shared_ptr<net::Gatekeeper> gatekeeper) {
  refuseConflicts(task, settings);
  std::optional<StorageState> state;
  if (!task.storageState.empty()) state = readStorageState(task.storageState);
  const bool granted = !task.cookieGrant.empty();
  if (granted) state.emplace().cookies = grants.cookiesOf(task.cookieGrant);

  std::shared_ptr<Context> context;
  Launch launch = launchFor(task, settings);
  const bool guarded = gatekeeper != nullptr;
  if (isForeign(settings.browser)) {
    context = co_await inForeign(scope, task, settings);
  } else if (!task.profile.empty() || (!settings.browser.profileDir.empty() && !state)) {
    const auto proxy = guarded ? newProxy(scope) : nullptr;
    if (proxy) {
      // A profile may restore its tabs before the browser first answers.
      proxy->answerTo(gatekeeper);
      launch.proxyServer = proxy->rules();
    }
    context = co_await inProfile(scope, task, settings, launch);
    context->proxy = proxy;
  } else {
    context = co_await inShared(scope, task, settings, launch, guarded);
    if (guarded) context->proxy->answerTo(gatekeeper);
  }
  trackOrigins(*context);
  if (granted) grants.lend(task.cookieGrant, context);
  if (state) co_await applyStorageState(scope, *context, std::move(*state));
  co_return context;
}

Browsers::Acquired Browsers::openIn(Scope& scope, std::shared_ptr<SharedBrowser> browser,
                                    bool guarded, bool justStarted) {
  const auto proxy = guarded ? newProxy(scope) : nullptr;
  json::object options{{"disposeOnDetach", true}};
  if (proxy) options.insert({{"proxyServer", proxy->rules()}, {"proxyBypassList", "<-loopback>"}});
  const auto context = co_await browser->openContext(scope, options, justStarted);
  if (context) context->proxy = proxy;
  co_return context;
}

Browsers::Acquired Browsers::takeSpare(Scope& scope, std::shared_ptr<SharedBrowser> browser,
                                       bool mayBeUsed) {
  std::erase_if(spares_, [](const Spare& spare) { return !spare.browser->fit(); });
  const auto found = std::ranges::find_if(spares_, [&](const Spare& spare) {
    return spare.browser == browser && (mayBeUsed || !spare.used);
  });
  if (found == spares_.end()) co_return nullptr;
  const auto context = found->context;
  spares_.erase(found);
  const bool alive = co_await browser->servesAgain(scope);
  co_return alive ? context : nullptr;
}

void Browsers::allowKeeping(Context& context, const std::shared_ptr<SharedBrowser>& browser,
                            bool used) {
  context.keep = [this, browser, used](std::shared_ptr<Context> kept) {
    spares_.push_back({browser, std::move(kept), used});
  };
}

Browsers::Acquired Browsers::openSpare(Scope& scope) {
  const auto browser = lastHeadless_.lock();
  std::erase_if(spares_,
                [&](const Spare& spare) { return spare.used || spare.browser != browser; });
  if (!browser || !browser->fit() || !spares_.empty()) co_return nullptr;
  const auto context = co_await openIn(scope, browser, true, false);
  if (context) allowKeeping(*context, browser, false);
  co_return context;
}

Browsers::Acquired Browsers::inShared(Scope& scope, const core::Task& task,
                                      const core::Settings& settings, Launch launch, bool guarded) {
  const core::BrowserSettings& wanted = settings.browser;
  // A context that has had borrowed cookies stays its lender's to revoke.
  const bool reuses = guarded && task.reuseTab && task.cookieGrant.empty();
  const std::string key =
      fmt::format("{} {} {} {} {} {} {}", wanted.executable, wanted.sandbox,
                  static_cast<int>(wanted.display), wanted.extraArguments, launch.authorities,
                  launch.ignoreHttpsErrors, launch.bindsCookiesToOrigins);
  const Milliseconds patience(std::max(settings.cleanupMs, leastPatienceMs));
  const auto fit = [&] { return shared_[key] && shared_[key]->fit(); };
  std::shared_ptr<Context> context;
  while (!context) {
    const bool starts = !fit();
    if (starts) {
      shared_.erase(key);
      launch.wholeBrowser = shellLacksSandbox_;
      const auto started = co_await Chromium::start(scope, settings, launch);
      // Another run may have been quicker.
      if (!fit()) shared_[key] = std::make_shared<SharedBrowser>(started, patience);
    }
    const auto browser = shared_[key];
    try {
      if (guarded) context = co_await takeSpare(scope, browser, reuses);
      if (!context) context = co_await openIn(scope, browser, guarded, starts);
      if (!context) continue;
      context->keep = nullptr;
      if (reuses) allowKeeping(*context, browser, true);
      if (guarded && wanted.display == core::Display::headless) lastHeadless_ = browser;
    } catch (const NoSandbox&) {
      // A system may grant the sandbox to the whole browser alone, as Ubuntu does.
      if (launch.wholeBrowser || !hasBothBrowsers(settings)) throw;
      shellLacksSandbox_ = true;
    }
  }
  context->visible = wanted.display != core::Display::headless;
  co_return context;
}

Browsers::Acquired Browsers::inProfile(Scope& scope, const core::Task& task,
                                       const core::Settings& settings, Launch launch) {
  const auto profile = co_await profiles_.hold(scope, task, settings);
  launch.profile = profile->folder;
  launch.usersKeyring = task.profile.empty();
  launch.keepsSessionCookies = !task.profile.empty();
  const auto browser = co_await Chromium::start(scope, settings, launch);
  co_await browser->firstAnswer(scope, browser->cdp()->send("", "Browser.getVersion"));
  const auto context = std::make_shared<Context>();
  context->cdp = browser->cdp();
  context->hatch = browser->hatch();
  context->visible = settings.browser.display != core::Display::headless;
  context->release = [=](Scope& cleanup) { return closeProfile(cleanup, browser, profile); };
  co_return context;
}

Browsers::Acquired Browsers::inForeign(Scope& scope, const core::Task& task,
                                       const core::Settings& settings) {
  std::shared_ptr<CloudBrowser> rented;
  if (settings.browser.cloud) {
    const std::int64_t minutes = task.timeoutMs.value_or(settings.timeoutMs) / 60'000 + 1;
    rented =
        CloudBrowser::rent(scope.executor(), settings, std::clamp<std::int64_t>(minutes, 30, 240));
    std::erase_if(rented_, [](const auto& each) { return each->finished(); });
    rented_.push_back(rented);
  }
  const auto connection = std::make_shared<std::shared_ptr<Cdp>>();
  const auto leaving = std::make_shared<Finally>([connection, rented] {
    if (*connection) (*connection)->close();
    if (rented) rented->giveUp();
  });
  std::string url = settings.browser.cdpUrl;
  if (rented) url = co_await rented->cdpUrl(scope);
  const auto context = std::make_shared<Context>();
  if (url == "auto") {
    const OwnBrowser own = co_await attachToOwn(scope, settings);
    *connection = own.cdp;
    const auto snap = os::snapFolder(own.folder, settings.environment);
    if (snap) context->hatch = std::make_shared<Hatch>(*snap);
  } else {
    *connection = co_await attach(scope, url, settings.environment);
  }
  context->cdp = *connection;
  context->attached = true;
  context->release = [=](Scope& cleanup) { return leave(cleanup, leaving, rented); };
  if (task.storageState.empty()) co_return context;
  // Cookies from a file stay out of the user's own.
  const Reply created =
      context->cdp->send("", "Target.createBrowserContext", {{"disposeOnDetach", true}});
  context->id = core::stringAt(co_await created.get(scope), "browserContextId");
  co_return context;
}

Async<> Browsers::close(Scope& scope) {
  spares_.clear();
  const auto rented = std::exchange(rented_, {});
  for (const auto& each : rented) each->giveUp();
  const auto browsers = std::exchange(shared_, {});
  for (const auto& entry : browsers) {
    if (entry.second) co_await entry.second->close(scope);
  }
  for (const auto& each : rented) {
    try {
      co_await each->stop(scope);
    } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch): the others must still stop.
    }
  }
}

}  // namespace jevbridge::browser
