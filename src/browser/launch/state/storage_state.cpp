#include "browser/launch/state/storage_state.hpp"

#include <jevbridge/core/web/domains.hpp>

#include "browser/launch/files.hpp"
#include "browser/launch/state/storage_tab.hpp"

namespace jevbridge::browser {

namespace {

using core::stringAt;

json::object within(const Context& context, json::object params = {}) {
  if (!context.id.empty()) params["browserContextId"] = context.id;
  return params;
}

/// A value such as "accepted" or "en-GB" is no credential, and hiding it would garble pages.
bool mayBeCredential(std::string_view value, std::size_t shortest) {
  const bool hasDigit = value.find_first_of("0123456789") != std::string_view::npos;
  return value.size() >= (hasDigit ? shortest : shortest + 6) && value.size() <= 4096 &&
         !core::contains(value, " ");
}

json::object savedCookie(const json::object& cookie) {
  json::object saved;
  for (const char* key : {"name", "value", "domain", "path", "expires", "httpOnly", "secure"}) {
    saved[key] = cookie.at(key);
  }
  saved["sameSite"] = cookie.contains("sameSite") ? stringAt(cookie, "sameSite") : "Lax";
  if (const json::object& partition = core::objectAt(cookie, "partitionKey"); !partition.empty()) {
    saved["partitionKey"] = stringAt(partition, "topLevelSite");
    saved["_crHasCrossSiteAncestor"] = core::flagAt(partition, "hasCrossSiteAncestor");
  }
  return saved;
}

bool wasVisited(const Context& context, std::string_view domain) {
  core::Url owner;
  owner.host = core::canonicalHost(domain.substr(domain.starts_with('.') ? 1 : 0));
  return std::any_of(context.origins.begin(), context.origins.end(), [&](const auto& origin) {
    return core::siteOf(origin) == core::siteOf(owner);
  });
}

/// The browser's complaint; empty if it took them all.
Async<std::string> refusalOf(Scope& scope, Context& context, json::array cookies) {
  const Reply set = context.cdp->send("", "Storage.setCookies",
                                      within(context, {{"cookies", std::move(cookies)}}));
  try {
    co_await set.get(scope);
  } catch (const ProtocolError& error) {
    co_return error.what();
  }
  co_return "";
}

Async<> setCookies(Scope& scope, Context& context, json::array cookies) {
  std::string refusal = co_await refusalOf(scope, context, cookies);
  if (refusal.empty()) co_return;
  // The browser does not say which cookie it means.
  for (const auto& cookie : cookies) {
    const json::array alone(1, cookie);
    refusal = co_await refusalOf(scope, context, alone);
    if (refusal.empty()) continue;
    throw core::usageError(fmt::format("The browser refused the cookie \"{}\" ({}).",
                                       core::shortened(stringAt(cookie.get_object(), "name"), 60),
                                       refusal));
  }
}

}  // namespace

Async<> applyStorageState(Scope& scope, Context& context, StorageState state) {
  constexpr std::size_t shortestCookie = 6;
  constexpr std::size_t shortestToken = 20;
  for (const auto& cookie : state.cookies) {
    const std::string value = stringAt(cookie.get_object(), "value");
    if (mayBeCredential(value, shortestCookie)) context.confidential.push_back(value);
  }
  co_await setCookies(scope, context, std::move(state.cookies));
  if (state.localStorage.empty()) co_return;

  StorageTab tab(context);
  co_await tab.open(scope, false);
  for (const auto& [origin, items] : state.localStorage) {
    for (const auto& item : items) {
      if (mayBeCredential(item.second, shortestToken)) context.confidential.push_back(item.second);
    }
    context.origins.insert(origin);
    co_await tab.write(scope, origin, items);
  }
  co_await tab.close(scope);
}

void trackOrigins(Context& context) {
  constexpr std::size_t mostFrames = 10'000;
  auto notice = [&context, frames = std::set<std::string>()](std::string_view method,
                                                             const json::object& params) mutable {
    if (method == "Target.attachedToTarget") {
      const json::object& target = core::objectAt(params, "targetInfo");
      const bool ours = stringAt(target, "browserContextId") == context.id;
      if (ours && frames.size() < mostFrames) frames.insert(stringAt(target, "targetId"));
    } else if (method == "Page.frameNavigated") {
      const json::object& frame = core::objectAt(params, "frame");
      const bool ours = context.id.empty() || frames.contains(stringAt(frame, "id")) ||
                        frames.contains(stringAt(frame, "parentId"));
      const std::string origin = stringAt(frame, "securityOrigin");
      if (ours && origin.starts_with("http")) context.origins.insert(origin);
    }
  };
  context.originTracking = context.cdp->listen(Cdp::everySession, std::move(notice));
}

Async<> saveStorageState(Scope& scope, Context& context, std::string path) {
  if (context.borrowed) {
    throw core::usageError("Imported cookies cannot be saved, since they could not be revoked.");
  }
  const Reply asked = context.cdp->send("", "Storage.getCookies", within(context));
  const json::object answer = co_await asked.get(scope);
  json::array cookies;
  for (const auto& each : core::arrayAt(answer, "cookies")) {
    const json::object& cookie = each.as_object();
    const bool usersOwn = context.attached && context.id.empty();
    if (usersOwn && !wasVisited(context, stringAt(cookie, "domain"))) continue;
    cookies.push_back(savedCookie(cookie));
  }

  json::array origins;
  StorageTab tab(context);
  co_await tab.open(scope, true);
  const std::set<std::string> visited = context.origins;
  for (const auto& origin : visited) {
    json::array items = co_await tab.read(scope, origin);
    if (!items.empty()) origins.push_back({{"origin", origin}, {"localStorage", std::move(items)}});
  }
  const json::object state{{"cookies", std::move(cookies)}, {"origins", std::move(origins)}};
  replaceFile(path, core::jsonText(state) + "\n");
}

}  // namespace jevbridge::browser
