#pragma once

// SOCKS5 without authentication (RFC 1928), from both ends.

#include <optional>

#include "net/guard/gatekeeper.hpp"

namespace jevbridge::net::socks {

/// Greets a client and reads its request; null if that is not a CONNECT to a name.
Async<std::optional<Destination>> readRequest(Socket& client);
Async<> answer(Socket& client, bool connected);

/// Has `proxy` connect to `target`, or throws a `NetworkError`.
Async<> request(Socket& proxy, Destination target);

}  // namespace jevbridge::net::socks
