#include "run/guard/signed_in.hpp"

#include <fmt/chrono.h>

#include <jevbridge/core/data/random.hpp>

#include "browser/launch/state/cookie_import.hpp"
#include "browser/launch/state/storage_state.hpp"

namespace jevbridge::run {

namespace {

constexpr int mostListed = 100;
constexpr std::size_t mostOrigins = 8;
constexpr std::size_t mostNames = 32;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw core::usageError(otherwise);
}

json::object described(const browser::CookieJar::Entry& cookie) {
  json::value expires;
  if (cookie.expires != 0) expires = fmt::format("{:%FT%TZ}", fmt::gmtime(cookie.expires));
  return {{"name", cookie.name},        {"domain", cookie.domain}, {"path", cookie.path},
          {"expires", expires},         {"secure", cookie.secure}, {"httpOnly", cookie.httpOnly},
          {"sameSite", cookie.sameSite}};
}

/// Opens a window on `url`, and returns when its last tab has been closed.
Async<> showUntilClosed(Run& run, std::shared_ptr<browser::Cdp> cdp, std::string url) {
  std::set<std::string> tabs;
  Signal changed;
  const auto watching = cdp->listen("", [&](std::string_view method, const json::object& params) {
    const json::object& target = core::objectAt(params, "targetInfo");
    if (method == "Target.targetCreated" && core::stringAt(target, "type") == "page") {
      tabs.insert(core::stringAt(target, "targetId"));
    }
    if (method == "Target.targetDestroyed") tabs.erase(core::stringAt(params, "targetId"));
    changed.notify();
  });
  cdp->send("", "Target.setDiscoverTargets", {{"discover", true}});
  const auto opened = cdp->send("", "Target.createTarget", {{"url", url}, {"newWindow", true}});
  co_await opened.get(run.scope());
  run.job.emit("note", {{"text", "The window is open. Sign in, then close it."}});
  while (!tabs.empty() && cdp->connected()) co_await run.scope().wait(changed);
}

}  // namespace

Async<json::value> listCookies(Run& run, CookieListRequest request) {
  require(request.offset >= 1 && request.limit >= 1 && request.limit <= mostListed,
          fmt::format("cookies.list takes an offset from 1 and a limit of 1 to {}.", mostListed));
  const auto entries = browser::listCookies(run.settings, {request.origins, {}});
  json::array cookies;
  auto next = static_cast<std::size_t>(request.offset - 1);
  for (; next < entries.size() && std::ssize(cookies) < request.limit; ++next) {
    cookies.push_back(described(entries[next]));
  }
  json::object answer{{"cookies", std::move(cookies)}};
  if (next < entries.size()) answer["nextOffset"] = next + 1;
  co_return answer;
}

Async<json::value> importCookies(Run& run, CookieImportRequest request) {
  require(!request.origins.empty() && request.origins.size() <= mostOrigins &&
              request.cookieNames.size() <= mostNames,
          fmt::format("cookies.import takes 1 to {} origins and up to {} cookieNames.", mostOrigins,
                      mostNames));
  const browser::CookieSelection selection{request.origins, request.cookieNames};
  json::array cookies = co_await browser::importCookies(run.scope(), run.settings, selection);
  const std::string id = "grant_" + core::randomHex(24);
  json::object answer{{"grantId", id}, {"count", cookies.size()}};
  run.services.browsers.grants.add(id, std::move(cookies));
  co_return answer;
}

Async<json::value> revokeCookies(Run& run, CookieRevokeRequest request) {
  json::object answer;
  const std::size_t revoked =
      co_await run.services.browsers.grants.revoke(run.scope(), request.grantId);
  answer["revoked"] = revoked;
  co_return answer;
}

Async<json::value> listProfiles(Run& run) {
  const auto names = browser::Profiles::list(run.settings);
  json::object answer;
  answer["profiles"] = json::array(names.begin(), names.end());
  co_return answer;
}

Async<json::value> login(Run& run) {
  require(!run.task.profile.empty(), "login needs a profile (--profile NAME).");
  core::Settings settings = run.settings;
  core::BrowserSettings& browser = settings.browser;
  if (browser.display == core::Display::headless) browser.display = core::Display::visible;
  browser.cloud = false;
  browser.cdpUrl.clear();
  // A person drives this window, and sign-in pages turn away one that says it is automated.
  browser.extraArguments.emplace_back("--disable-blink-features=AutomationControlled");

  run.scope().setDeadline(never);
  const auto perimeter = Perimeter::create(run.scope().executor());
  co_await perimeter->set(run.scope(), run.task, settings, run.task.url);
  const auto context = co_await run.services.browsers.acquire(run.scope(), run.task, settings,
                                                              perimeter->gatekeeper());
  try {
    co_await showUntilClosed(run, context->cdp, run.task.url);
  } catch (
      const core::Stop&) {  // NOLINT(bugprone-empty-catch): cancelling is how a caller says "done".
  }
  Scope cleanup(run.scope().executor(), after(settings.cleanupMs));
  co_await context->release(cleanup);
  const json::object answer{
      {"profile", run.task.profile},
      {"path", browser::Profiles::folderOf(run.task.profile, settings).string()}};
  co_return answer;
}

Async<> saveStateAfterTask(Run& run) {
  const core::Outcome& outcome = run.outcome;
  if (run.task.saveStorageState.empty()) co_return;
  // A goal without checks ends unverified for want of evidence, which is no failure.
  const bool unchecked = outcome.status == core::Status::unverified &&
                         outcome.verification.evidence &&
                         outcome.verification.verdict != core::Finding::NOT_SATISFIED;
  if (outcome.status != core::Status::completed && !unchecked) {
    co_return run.note("The storage state was not saved, since the run did not succeed.");
  }
  Scope saving(run.scope().executor(), after(run.settings.cleanupMs));
  try {
    co_await browser::saveStorageState(saving, *run.session->context, run.task.saveStorageState);
  } catch (const std::exception& failure) {
    throw core::environmentError(fmt::format(
        "The task's actions are done, but its storage state was not saved. {}", failure.what()));
  }
}

}  // namespace jevbridge::run
