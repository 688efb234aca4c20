#include "browser/launch/state/cookie_import.hpp"

#include <jevbridge/core/web/address.hpp>
#include <jevbridge/core/web/url.hpp>

#include "browser/launch/chromium.hpp"
#include "browser/launch/executable.hpp"
#include "browser/launch/state/storage_state.hpp"

namespace jevbridge::browser {

namespace {

core::Url exactOrigin(const std::string& text) {
  const auto url = core::parseUrl(text);
  if (url && url->isWeb() && !url->hasCredentials && url->path.size() <= 1 &&
      text.find_first_of("?#") == std::string::npos) {
    return *url;
  }
  throw core::usageError(
      fmt::format(R"("{}" is not an exact origin, such as "https://example.com".)",
                  core::shortened(text, 100)));
}

bool isSentTo(const core::Url& origin, std::string_view domain, bool secure) {
  const bool trustworthy =
      origin.scheme == "https" || core::evidentSpace(origin.host) == core::AddressSpace::loopback;
  if (secure && !trustworthy) return false;
  if (!domain.starts_with('.')) return core::canonicalHost(domain) == origin.host;
  return ("." + origin.host).ends_with(domain);
}

Async<json::array> decrypted(Scope& scope, core::Settings settings, std::filesystem::path folder) {
  settings.browser.display = core::Display::headless;
  Launch launch;
  launch.profile = std::move(folder);
  launch.usersKeyring = launch.keepsSessionCookies = true;
  const auto browser = co_await Chromium::start(scope, settings, launch);
  const json::object answer =
      co_await browser->firstAnswer(scope, browser->cdp()->send("", "Storage.getCookies"));
  co_return core::arrayAt(answer, "cookies");
}

}  // namespace

std::vector<CookieJar::Entry> listCookies(const core::Settings& settings,
                                          const CookieSelection& selection) {
  std::vector<core::Url> origins;
  origins.reserve(selection.origins.size());
  for (const auto& text : selection.origins) origins.push_back(exactOrigin(text));
  auto entries = CookieJar(settings).entries();
  std::erase_if(entries, [&](const CookieJar::Entry& entry) {
    const auto& names = selection.names;
    const auto receives = [&](const auto& each) {
      return isSentTo(each, entry.domain, entry.secure);
    };
    return (!names.empty() && std::find(names.begin(), names.end(), entry.name) == names.end()) ||
           (!origins.empty() && std::none_of(origins.begin(), origins.end(), receives));
  });
  return entries;
}

Async<json::array> importCookies(Scope& scope, core::Settings settings, CookieSelection selection) {
  const auto entries = listCookies(settings, selection);
  if (entries.empty()) {
    throw core::runtimeError(
        "no_matching_cookies: Chromium has saved no such cookie. It saves new ones within a "
        "minute.");
  }
  const ScratchFolder scratch(temporaryFolderFor(findBrowser(settings), settings.environment));
  CookieJar(settings).copy(entries, scratch.path() / "profile");
  const json::array cookies = co_await decrypted(scope, settings, scratch.path() / "profile");
  if (cookies.size() < entries.size()) {
    throw core::environmentError(fmt::format(
        "cookies_not_loaded: Chromium could decrypt {} of {} cookies. Unlock your keyring.",
        cookies.size(), entries.size()));
  }

  json::array narrowed;
  for (const auto& origin : selection.origins) {
    const core::Url url = exactOrigin(origin);
    for (const auto& each : cookies) {
      json::object cookie = settableCookie(each.as_object());
      const std::string domain = core::stringAt(cookie, "domain");
      if (!isSentTo(url, domain, core::flagAt(cookie, "secure"))) continue;
      // With a URL in place of a domain, it goes to no other subdomain.
      cookie.erase("domain");
      cookie["url"] = origin;
      cookie["sourcePort"] = url.port;
      cookie["sourceScheme"] =
          url.scheme == "https" || core::flagAt(cookie, "secure") ? "Secure" : "NonSecure";
      narrowed.push_back(std::move(cookie));
    }
  }
  co_return narrowed;
}

}  // namespace jevbridge::browser
