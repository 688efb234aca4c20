#include "browser/launch/files.hpp"
#include "browser/launch/state/storage_state.hpp"

#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::browser {

using core::stringAt;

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

  const json::value file = core::parseWrittenJson(readFile(path, "storageState"),
                                                  "storageState " + path, core::ErrorKind::usage);
  const auto* top = file.if_object();
  require(top && (top->contains("cookies") || top->contains("origins")),
          R"(must be an object with "cookies" and "origins", as Playwright saves it)");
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
