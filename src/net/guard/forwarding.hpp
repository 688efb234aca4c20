#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "net/guard/gatekeeper.hpp"

namespace jevbridge::net {

/// Respells the plain HTTP requests that Chromium sends to a server as requests to an HTTP proxy,
/// since many proxies tunnel to port 443 alone.
class Forwarding {
 public:
  Forwarding(const Destination& target, const Address& proxy);

  /// What to send for the next bytes from the browser.
  std::string translate(std::string_view bytes);

 private:
  std::string origin_;
  std::string authorization_;
  /// The request head so far.
  std::string head_;
  /// Chromium gives every HTTP/1.1 body a length.
  std::uint64_t bodyLeft_ = 0;
};

}  // namespace jevbridge::net
