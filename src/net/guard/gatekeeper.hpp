#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/web/address.hpp>

#include "net/connect.hpp"
#include "net/route.hpp"

namespace jevbridge::net {

/// Where the browser wants a connection. `secure` is false for plain HTTP, and true for what is
/// opaque to a proxy: TLS and WebSocket.
using Destination = Address;

/// Someone else's proxy, behind ours.
struct Upstream {
  Address address;
  bool socks = false;
};

/// How a permitted connection is made.
struct Route {
  /// The destination, after host mappings.
  Destination target;
  /// What was checked, and so the only addresses to connect to. Unused with an upstream proxy.
  std::vector<IpAddress> addresses;
  /// The most private space among them.
  core::AddressSpace space = core::AddressSpace::internet;
  std::optional<Upstream> upstream;
};

/// The guard proxy's questions to whoever owns it.
class Gatekeeper {
 public:
  virtual ~Gatekeeper() = default;

  /// Throws `core::Error` to refuse.
  virtual Async<Route> route(Scope& scope, Destination destination) = 0;
  /// Whether a request that may change something has been sent there and is still unanswered.
  virtual bool awaitsWrite(const Destination& destination) const = 0;
  /// Whether requests to there are known to share one connection, as in HTTP/2.
  virtual bool multiplexes(const Destination& /*destination*/) const { return false; }
  /// A TLS connection has ended right after the reply to what was asked on it at `asked`.
  virtual void endedOnReply(const Destination& /*destination*/, TimePoint /*asked*/,
                            TimePoint /*replied*/) {}
  /// A connection failed for `cause`, which Chromium will report as the error `shownAs`.
  virtual void failed(const Destination& destination, std::string_view shownAs,
                      std::string cause) = 0;
};

}  // namespace jevbridge::net
