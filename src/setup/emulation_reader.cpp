#include "setup/emulation_reader.hpp"

#include <cmath>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/task/devices.hpp>

namespace jevbridge::setup {
namespace {

using core::usageError;

constexpr std::string_view knownPermissions =
    "geolocation notifications camera microphone clipboard-read clipboard-write midi midi-sysex "
    "background-sync accelerometer gyroscope magnetometer payment-handler storage-access "
    "local-fonts";
/// These open the user's own machine to a page.
constexpr std::string_view intimatePermissions = "camera microphone clipboard-read local-fonts";
/// They belong to the connection, and Chromium takes them from nobody.
constexpr std::string_view connectionHeaders =
    "host connection content-length keep-alive te trailer transfer-encoding upgrade cookie2 "
    "set-cookie";

void checkOneLine(std::string_view text, const std::string& path) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t'; }))
    throw usageError(path + " must be one line of text");
}

bool isHttpToken(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return core::isAsciiLetter(c) || core::isDigit(c) ||
           std::string_view("!#$%&'*+-.^_`|~").find(c) != std::string_view::npos;
  });
}

void checkHeaders(const core::Strings& headers, const std::string& path) {
  for (const auto& [name, value] : headers) {
    // A whole "Name: value" in a name's place may hold a secret.
    if (!isHttpToken(name))
      throw usageError(path + " has a name that is not like X-Api-Key, with no colon or space");
    checkOneLine(value, fmt::format("{}.{}", path, name));
  }
}

void checkStub(const core::Stub& stub, const std::string& path) {
  if (!(stub.url.starts_with('*') || stub.url.starts_with("http")) ||
      stub.url.find_first_of("{\\ ") != std::string::npos) {
    throw usageError(path +
                     ".url must be a glob of * and ? for a whole URL, such as **/api/orders");
  }
  if (!stub.method.empty() && !isHttpToken(stub.method))
    throw usageError(path + ".method must be one method, such as POST");
  if (stub.status < 200 || stub.status > 599)
    throw usageError(fmt::format("{}.status must be from 200 to 599, not {}", path, stub.status));
  if (stub.abort && (stub.status != 200 || !stub.body.is_null() || !stub.headers.empty()))
    throw usageError(path + " has abort, and so can have no status, headers or body");
  checkHeaders(stub.headers, path + ".headers");
}

json::value geolocationOf(const std::string& text) {
  boost::system::error_code invalid;
  const json::value pair = json::parse('[' + text + ']', invalid);
  if (invalid || pair.get_array().size() != 2)
    throw usageError("task.geolocation must be LATITUDE,LONGITUDE, such as 47.37,8.54");
  return {{"latitude", pair.at(0)}, {"longitude", pair.at(1)}};
}

}  // namespace

void normaliseEmulation(json::object& task) {
  if (const std::string name = core::stringAt(task, "device"); !name.empty()) {
    const core::Device* device = core::deviceNamed(name);
    if (!device) {
      std::string known;
      for (const core::Device& each : core::devices) (known += ", ") += each.name;
      throw usageError(fmt::format("task.device cannot be \"{}\" (known: {})",
                                   core::shortened(name, 60), known.substr(2)));
    }
    if (task["viewport"].is_null()) task["viewport"] = core::toJson(device->viewport);
  }
  if (const std::string text = core::stringAt(task, "httpCredentials"); !text.empty()) {
    const auto colon = text.find(':');
    if (colon == std::string::npos) throw usageError("task.httpCredentials must be USER:PASSWORD");
    task["httpCredentials"] = {{"username", text.substr(0, colon)},
                               {"password", text.substr(colon + 1)}};
  }
  if (const std::string text = core::stringAt(task, "geolocation"); !text.empty())
    task["geolocation"] = geolocationOf(text);
  if (const auto* place = task.if_contains("geolocation"); place && place->is_object()) {
    if (!place->get_object().contains("latitude") || !place->get_object().contains("longitude"))
      throw usageError(R"(task.geolocation needs "latitude" and "longitude")");
  }
  if (core::stringAt(task, "colorScheme") == "no-preference") task["colorScheme"] = "light";
  if (const std::string text = core::stringAt(task, "stubs"); !text.empty())
    task["stubs"] = core::parseFiniteJson(text, "task.stubs");
  if (auto* stubs = task.if_contains("stubs"); stubs && stubs->is_object())
    *stubs = json::array(1, *stubs);
}

void checkEmulation(const core::Task& task) {
  checkOneLine(task.userAgent, "task.userAgent");
  const core::Strings headers = task.headers.value_or(core::Strings());
  checkHeaders(headers, "task.headers");
  for (const auto& header : headers) {
    const std::string name = core::asciiLower(header.first);
    if (core::hasWords(connectionHeaders, name) || name.starts_with("proxy-"))
      throw usageError(fmt::format("task.headers cannot set {}; the browser does", header.first));
  }
  if (const auto& given = task.httpCredentials) {
    if ((given->username + given->password).empty() || core::contains(given->username, ":"))
      throw usageError(
          R"(task.httpCredentials needs a "username" with no colon, and a "password")");
  }
  if (const auto& place = task.geolocation) {
    if (std::abs(place->latitude) > 90 || std::abs(place->longitude) > 180 || place->accuracy < 0) {
      throw usageError(
          "task.geolocation must have a latitude from -90 to 90, a longitude from -180 to 180 and "
          "no accuracy below 0");
    }
  }
  for (const std::string& name : task.permissions.value_or(std::vector<std::string>())) {
    const auto pieces = core::piecesOf(knownPermissions);
    const std::vector<std::string> known(pieces.begin(), pieces.end());
    if (std::ranges::find(known, name) == known.end()) {
      throw usageError(fmt::format("task.permissions cannot have \"{}\"{}",
                                   core::shortened(name, 60), core::suggestion(name, known)));
    }
    if (task.untrustedCaller && core::hasWords(intimatePermissions, name))
      throw usageError(fmt::format("This caller may not give a page the permission {}.", name));
  }
  if (!task.stubs) return;
  int index = 0;
  for (const core::Stub& stub : *task.stubs)
    checkStub(stub, fmt::format("task.stubs[{}]", index++));
}

}  // namespace jevbridge::setup
