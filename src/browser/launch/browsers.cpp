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

Launch launchFor(const core::Task& task, const core::Settings& settings, std::string proxyServer) {
  Launch launch;
  launch.proxyServer = std::move(proxyServer);
  launch.authorities = readAuthorities(settings.caCert);
  for (auto& each : readAuthorities(task.caCert)) launch.authorities.push_back(std::move(each));
  launch.ignoreHttpsErrors = task.ignoreHttpsErrors || settings.ignoreHttpsErrors;
  launch.bindsCookiesToOrigins = !task.cookieGrant.empty();
  return launch;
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
                                                  std::string proxyServer) {
  refuseConflicts(task, settings);
  std::optional<StorageState> state;
  if (!task.storageState.empty()) state = readStorageState(task.storageState);
  const bool granted = !task.cookieGrant.empty();
  if (granted) state.emplace().cookies = grants.cookiesOf(task.cookieGrant);

  std::shared_ptr<Context> context;
  const Launch launch = launchFor(task, settings, std::move(proxyServer));
  if (isForeign(settings.browser)) {
    context = co_await inForeign(scope, task, settings);
  } else if (!task.profile.empty() || (!settings.browser.profileDir.empty() && !state)) {
    context = co_await inProfile(scope, task, settings, launch);
  } else {
    context = co_await inShared(scope, settings, launch);
  }
  trackOrigins(*context);
  if (granted) grants.lend(task.cookieGrant, context);
  if (state) co_await applyStorageState(scope, *context, std::move(*state));
  co_return context;
}

Browsers::Acquired Browsers::inShared(Scope& scope, const core::Settings& settings, Launch launch) {
  const core::BrowserSettings& wanted = settings.browser;
  json::object options{{"disposeOnDetach", true}};
  if (!launch.proxyServer.empty()) {
    options["proxyServer"] = std::exchange(launch.proxyServer, {});
    options["proxyBypassList"] = "<-loopback>";
  }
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
      context = co_await browser->openContext(scope, options, starts);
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
