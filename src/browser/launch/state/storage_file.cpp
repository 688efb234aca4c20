#include <sstream>

#include "browser/launch/files.hpp"
#include "browser/launch/state/storage_state.hpp"

#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::browser {

using core::stringAt;

namespace {

/// A cookie as extensions and WebDriver export it, in Playwright's terms.
json::value fromExport(json::value exported) {
  auto* cookie = exported.if_object();
  if (!cookie) return exported;
  for (const char* key : {"expirationDate", "expiry"}) {
    if (const double time = core::numberAt(*cookie, key); time > 0) (*cookie)["expires"] = time;
  }
  const std::string said = core::asciiLower(stringAt(*cookie, "sameSite"));
  const bool none = said == "none" || said == "no_restriction";
  (*cookie)["sameSite"] = none ? "None" : said == "lax" ? "Lax" : said == "strict" ? "Strict" : "";
  std::string domain = stringAt(*cookie, "domain");
  if (cookie->contains("hostOnly") && !domain.empty()) {
    domain.erase(0, domain.find_first_not_of('.'));
    (*cookie)["domain"] = core::flagAt(*cookie, "hostOnly") ? domain : "." + domain;
  }
  const json::object partition = core::objectAt(*cookie, "partitionKey");
  if (!partition.empty()) {
    (*cookie)["partitionKey"] = stringAt(partition, "topLevelSite");
    (*cookie)["_crHasCrossSiteAncestor"] = core::flagAt(partition, "hasCrossSiteAncestor");
  }
  return exported;
}

/// The lines of a Netscape cookies.txt. Any other line is an empty cookie, which is refused later.
json::array fromCookiesTxt(const std::string& text) {
  constexpr std::string_view httpOnlyMark = "#HttpOnly_";
  json::array cookies;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const bool httpOnly = line.starts_with(httpOnlyMark);
    if (httpOnly) line.erase(0, httpOnlyMark.size());
    if (core::trimmed(line).empty() || line.starts_with('#')) continue;
    std::istringstream fields(line);
    std::string domain, subdomains, path, secure, name, value;
    double expires = 0;
    for (auto* field : {&domain, &subdomains, &path, &secure}) std::getline(fields, *field, '\t');
    json::value& cookie = cookies.emplace_back(json::object());
    if (!std::getline((fields >> expires).ignore(), name, '\t')) continue;
    std::getline(fields, value);
    cookie = json::object{{"name", name},         {"value", value},
                          {"domain", domain},     {"hostOnly", subdomains != "TRUE"},
                          {"path", path},         {"secure", secure == "TRUE"},
                          {"httpOnly", httpOnly}, {"expires", expires}};
  }
  return cookies;
}

json::value inPlaywrightsFormat(const std::string& text, const std::string& what) {
  const std::string_view start = core::trimmed(text).substr(0, 1);
  const bool lines = start == "#" || (start != "{" && start != "[" && core::contains(text, "\t"));
  json::value file = lines ? json::value(fromCookiesTxt(text))
                           : core::parseWrittenJson(text, what, core::ErrorKind::usage);
  if (!file.is_array()) return file;
  for (json::value& cookie : file.get_array()) cookie = fromExport(std::move(cookie));
  return json::object{{"cookies", std::move(file)}};
}

}  // namespace

json::object settableCookie(const json::object& cookie) {
  json::object settable;
  for (const char* key : {"name", "value", "url", "domain", "path", "httpOnly", "secure"}) {
    if (const auto* member = cookie.if_contains(key)) settable[key] = *member;
  }
  const double expires = core::numberAt(cookie, "expires");
  if (expires > 0) settable["expires"] = expires;
  // Other browsers save "None" for a cookie that says nothing, which Chromium takes only if secure.
  const std::string sameSite = stringAt(cookie, "sameSite");
  const bool stated = sameSite == "None" ? core::flagAt(cookie, "secure") : !sameSite.empty();
  if (stated) settable["sameSite"] = sameSite;
  if (const std::string site = stringAt(cookie, "partitionKey"); !site.empty()) {
    const bool crossSite = !cookie.contains("_crHasCrossSiteAncestor") ||
                           core::flagAt(cookie, "_crHasCrossSiteAncestor");
    settable["partitionKey"] = {{"topLevelSite", site}, {"hasCrossSiteAncestor", crossSite}};
  }
  return settable;
}

StorageState readStorageState(const std::string& path) {
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds) throw core::usageError(fmt::format("storageState {} {}.", path, otherwise));
  };
  const auto objectsIn = [&](const json::object& parent, std::string_view key) {
    const auto* list = parent.if_contains(key);
    const auto& items = core::arrayAt(parent, key);
    require((!list || list->is_array()) && std::all_of(items.begin(), items.end(),
                                                       [](auto& item) { return item.is_object(); }),
            fmt::format("must have a list of objects as \"{}\"", key));
    std::vector<json::object> objects;
    for (const auto& item : items) objects.push_back(item.get_object());
    return objects;
  };
  const auto isNamedText = [](const json::object& item) {
    const auto isText = [](const json::value* member) { return member && member->is_string(); };
    return isText(item.if_contains("name")) && isText(item.if_contains("value"));
  };

  const json::value file =
      inPlaywrightsFormat(readFile(path, "storageState"), "storageState " + path);
  const auto* top = file.if_object();
  require(
      top && (top->contains("cookies") || top->contains("origins")),
      R"(must be an object with "cookies" and "origins", as Playwright saves it, a list of cookies, or a cookies.txt)");
  StorageState state;
  for (const auto& cookie : objectsIn(*top, "cookies")) {
    require(isNamedText(cookie) && (cookie.contains("domain") || cookie.contains("url")),
            "has a cookie without a name, a value or a domain");
    state.cookies.push_back(settableCookie(cookie));
  }
  for (const auto& entry : objectsIn(*top, "origins")) {
    const auto origin = core::parseUrl(stringAt(entry, "origin"));
    require(origin && origin->isWeb(), "has an origin that is no http or https URL");
    require(core::arrayAt(entry, "indexedDB").empty(),
            "holds IndexedDB data, which cannot be loaded; use a profile instead");
    for (const auto& item : objectsIn(entry, "localStorage")) {
      require(isNamedText(item), "has a localStorage item without a name or a value");
      state.localStorage[stringAt(entry, "origin")][stringAt(item, "name")] =
          stringAt(item, "value");
    }
  }
  return state;
}

}  // namespace jevbridge::browser
