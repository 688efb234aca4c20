#include "run/guard/shaping.hpp"

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/web/domains.hpp>

namespace jevbridge::run {

using core::objectAt;
using core::stringAt;

namespace {

/// By their names in lower case.
using HeaderTable = std::map<std::string, std::pair<std::string, std::string>>;

void put(HeaderTable& headers, const std::string& name, std::string value) {
  headers[core::asciiLower(name)] = {name, std::move(value)};
}

HeaderTable headersOf(const json::object& paused) {
  HeaderTable headers;
  const json::object& sent = objectAt(objectAt(paused, "request"), "headers");
  for (const auto& header : sent) put(headers, header.key(), stringAt(sent, header.key()));
  return headers;
}

json::array entriesOf(const HeaderTable& headers) {
  json::array entries;
  for (const auto& [key, header] : headers)
    entries.push_back(json::object{{"name", header.first}, {"value", header.second}});
  return entries;
}

Shaping::Command failing(const char* reason) {
  const json::object parameters{{"errorReason", reason}};
  return {"Fetch.failRequest", parameters};
}

/// Markup counts wherever it is, since pages put what they fetch into themselves.
bool suppliesCode(const core::Stub& stub, std::string_view type) {
  if (core::contains(core::jsonText(stub.body), "<")) return true;
  return !core::hasWords("XHR Fetch", type) && (stub.body.is_string() || !stub.headers.empty());
}

/// The stub's server is not asked, so whatever origin asks is allowed to read it.
Shaping::Command fulfilling(const core::Stub& stub, HeaderTable asked) {
  const bool text = stub.body.is_string() || stub.body.is_null();
  std::string body = text ? "" : core::jsonText(stub.body);
  if (stub.body.is_string()) body = stub.body.get_string();
  HeaderTable headers;
  const bool markup = core::trimmed(body).starts_with('<');
  const char* type = markup ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
  put(headers, "Content-Type", text ? type : "application/json");
  put(headers, "Cache-Control", "no-store");
  if (asked.contains("origin")) {
    put(headers, "Access-Control-Allow-Origin", asked["origin"].second);
    put(headers, "Access-Control-Allow-Credentials", "true");
  }
  for (const auto& [name, value] : stub.headers) put(headers, name, value);
  const json::object answer{{"responseCode", stub.status},
                            {"responsePhrase", "Stubbed"},
                            {"responseHeaders", entriesOf(headers)},
                            {"body", core::toBase64(body)}};
  return {"Fetch.fulfillRequest", answer};
}

}  // namespace

std::vector<std::string> Shaping::globs() const {
  if (emulation.offline.value_or(false)) return {"http*"};
  std::vector<std::string> globs;
  const bool sends =
      emulation.httpCredentials || (emulation.headers && !emulation.headers->empty());
  if (sends && home.isWeb()) globs.push_back("http*" + core::siteOf(home) + '*');
  if (!emulation.stubs) return globs;
  for (const core::Stub& stub : *emulation.stubs) globs.push_back(stub.url + '*');
  return globs;
}

std::optional<Shaping::Command> Shaping::answerTo(const json::object& paused) const {
  const std::string url = stringAt(objectAt(paused, "request"), "url");
  if (!url.starts_with("http")) return std::nullopt;
  const std::string type = stringAt(paused, "resourceType");
  HeaderTable asked = headersOf(paused);
  const bool preflight = asked.contains("access-control-request-method");
  const std::string method = preflight ? asked["access-control-request-method"].second
                                       : stringAt(objectAt(paused, "request"), "method");
  static const std::vector<core::Stub> none;
  for (const core::Stub& stub : emulation.stubs ? *emulation.stubs : none) {
    if (!stub.method.empty() && core::asciiLower(stub.method) != core::asciiLower(method)) continue;
    if (!core::globMatches(stub.url, url) &&
        !core::globMatches(stub.url, url.substr(0, url.find('?')))) {
      continue;
    }
    if (preflight) {
      const core::Strings allowed{
          {"Access-Control-Allow-Methods", method},
          {"Access-Control-Allow-Headers", asked["access-control-request-headers"].second}};
      return fulfilling({.status = 204, .headers = allowed}, asked);
    }
    // The boundary's own check tells of a page that is off limits, so it is left to that.
    if (type == "Document" && !permitsDocument(url))
      return method == "GET" ? std::nullopt : std::optional(failing("Aborted"));
    if (!mayStubCode && suppliesCode(stub, type)) return failing("BlockedByClient");
    return stub.abort ? failing("Failed") : fulfilling(stub, asked);
  }
  // Chromium's own switch does not reach every kind of worker.
  if (emulation.offline.value_or(false)) return failing("InternetDisconnected");
  return std::nullopt;
}

json::array Shaping::headersFor(const json::object& paused) const {
  if (!emulation.headers && !emulation.httpCredentials) return {};
  const auto url = core::parseUrl(stringAt(objectAt(paused, "request"), "url"));
  if (!url || !url->isWeb() || core::siteOf(*url) != core::siteOf(home)) return {};
  if (home.scheme == "https" && url->scheme != "https") return {};
  HeaderTable headers = headersOf(paused);
  if (headers.contains("access-control-request-method")) return {};
  if (const auto& given = emulation.httpCredentials; given && !headers.contains("authorization"))
    put(headers, "Authorization",
        "Basic " + core::toBase64(given->username + ':' + given->password));
  for (const auto& [name, value] : emulation.headers.value_or(core::Strings()))
    put(headers, name, value);
  return entriesOf(headers);
}

}  // namespace jevbridge::run
