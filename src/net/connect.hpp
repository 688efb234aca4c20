#pragma once

// Names and TCP connections. Each wait ends with its scope; each failure is a `NetworkError`.

#include <cstdint>
#include <string>
#include <vector>

#include "async/scope.hpp"

// After scope.hpp, which supplies what Asio forgets to include.
#include <boost/asio/ip/tcp.hpp>

namespace jevbridge::net {

using IpAddress = boost::asio::ip::address;
using Socket = boost::asio::ip::tcp::socket;

/// The addresses of a name or of an address without brackets; never empty.
Async<std::vector<IpAddress>> resolve(Scope& scope, std::string host, TimePoint until);

/// A socket, with Nagle's delay off, to the first of `addresses` that answers.
Async<Socket> connect(Scope& scope, std::vector<IpAddress> addresses, std::uint16_t port,
                      TimePoint until);

}  // namespace jevbridge::net
