#pragma once

// Where a URL leads, and through which proxy.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <jevbridge/core/task/task.hpp>

namespace jevbridge::net {

/// An http, https, ws or wss URL, taken apart.
struct Address {
  bool secure = false;
  /// In lower case; an IPv6 address has no brackets.
  std::string host;
  std::uint16_t port = 0;
  /// The path and query.
  std::string target;
  /// "Basic …" when the URL holds a user name.
  std::string credentials;

  /// "host:port". Messages name this and never the URL, whose query may hold a key.
  std::string authority() const;
  /// The same without a default port, for the Host header.
  std::string hostHeader() const;
  bool isLoopback() const;
};

/// Throws an environment error that calls the URL `what`.
Address parseAddress(std::string_view url, std::string_view what = "The URL");

/// Whether a lower-case entry of a NO_PROXY list covers `address`: "*", a domain with its
/// subdomains, "host:port", an IP address or a CIDR range.
bool exempts(std::string entry, const Address& address);

/// The HTTP proxy that HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY (or the same in lower case)
/// choose. Loopback is always reached directly.
std::optional<Address> proxyFor(const Address& address, const core::Strings& environment);

}  // namespace jevbridge::net
