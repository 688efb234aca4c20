#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::core {

using Strings = std::map<std::string, std::string>;

struct Viewport {
  int width = 1280;
  int height = 800;
};
BOOST_DESCRIBE_STRUCT(Viewport, (), (width, height))

struct HttpCredentials {
  std::string username;
  std::string password;
};
BOOST_DESCRIBE_STRUCT(HttpCredentials, (), (username, password))

BOOST_DEFINE_FIXED_ENUM_CLASS(ColorScheme, std::uint8_t, light, dark)

struct Geolocation {
  double latitude = 0;
  double longitude = 0;
  /// In metres.
  double accuracy = 0;
};
BOOST_DESCRIBE_STRUCT(Geolocation, (), (latitude, longitude, accuracy))

/// Answers the requests whose whole URL fits the glob `url`, in place of their server.
struct Stub {
  std::string url;
  /// Empty for any.
  std::string method;
  int status = 200;
  Strings headers;
  /// Text, or any other value to send as JSON.
  json::value body;
  bool abort = false;
};
BOOST_DESCRIBE_STRUCT(Stub, (), (url, method, status, headers, body, abort))

/// The browser and the network as a session's pages find them.
struct Emulation {
  Viewport viewport;
  std::string locale;
  std::string userAgent;
  std::string device;
  std::string timezone;
  std::optional<ColorScheme> colorScheme;
  std::optional<Geolocation> geolocation;
  std::optional<std::vector<std::string>> permissions;
  std::optional<bool> offline;
  std::optional<Strings> headers;
  std::optional<HttpCredentials> httpCredentials;
  std::optional<std::vector<Stub>> stubs;
};
BOOST_DESCRIBE_STRUCT(Emulation, (),
                      (viewport, locale, userAgent, device, timezone, colorScheme, geolocation,
                       permissions, offline, headers, httpCredentials, stubs))

}  // namespace jevbridge::core
