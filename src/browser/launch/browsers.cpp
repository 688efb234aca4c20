#include "browser/launch/browsers.hpp"

#include <fmt/ranges.h>

#include "browser/launch/chromium.hpp"

namespace jevbridge::browser {

namespace {

Async<> dispose(std::shared_ptr<Cdp> cdp, std::string contextId) {
  cdp->send("", "Target.disposeBrowserContext", {{"browserContextId", contextId}});
  co_return;
}

void refuseUnsupported(const core::Task& task, const core::BrowserSettings& browser) {
  if (!task.profile.empty() || !task.storageState.empty() || !task.saveStorageState.empty() ||
      !browser.cdpUrl.empty() || browser.cloud || !browser.profileDir.empty() ||
      browser.display == core::Display::xvfb) {
    throw core::usageError("Profiles, storage state, Xvfb and attaching are not supported yet.");
  }
}

}  // namespace

std::shared_ptr<Chromium> Browsers::shared(const IoExecutor& executor,
                                           const core::Settings& settings) {
  const auto& wanted = settings.browser;
  auto& browser = shared_[fmt::format("{} {} {} {}", wanted.executable, wanted.sandbox,
                                      static_cast<int>(wanted.display), wanted.extraArguments)];
  if (!browser || !browser->cdp()->connected()) {
    browser = std::make_shared<Chromium>(executor, settings);
  }
  return browser;
}

Async<std::shared_ptr<Context>> Browsers::acquire(Scope& scope, const core::Task& task,
                                                  const core::Settings& settings,
                                                  std::string proxyServer) {
  refuseUnsupported(task, settings.browser);
  const auto browser = shared(scope.executor(), settings);
  json::object options{{"disposeOnDetach", true}};
  if (!proxyServer.empty()) {
    options["proxyServer"] = proxyServer;
    options["proxyBypassList"] = "<-loopback>";
  }
  auto context = std::make_shared<Context>();
  context->cdp = browser->cdp();
  context->visible = settings.browser.display == core::Display::visible;
  const Reply created = context->cdp->send("", "Target.createBrowserContext", std::move(options));
  try {
    context->id = core::stringAt(co_await created.get(scope), "browserContextId");
  } catch (const core::Error&) {
    if (context->cdp->connected()) throw;
    throw browser->launchFailure();
  }
  context->release = [cdp = context->cdp, id = context->id](Scope&) { return dispose(cdp, id); };
  co_return context;
}

Async<> Browsers::close(Scope& scope) {
  const auto browsers = std::exchange(shared_, {});
  for (const auto& entry : browsers) {
    if (entry.second) co_await entry.second->close(scope);
  }
}

}  // namespace jevbridge::browser
