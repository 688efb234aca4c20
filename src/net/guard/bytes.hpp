#pragma once

// Reading and writing sockets whose waits end when the socket is closed. Failures are values,
// because peers hang up all the time.

#include <string>
#include <string_view>

#include "net/connect.hpp"

namespace jevbridge::net {

/// Appends to `buffer` until it holds `size` bytes, and reads no further.
Async<bool> fill(Socket& socket, std::string& buffer, std::size_t size);
Async<bool> writeAll(Socket& socket, std::string_view bytes);

}  // namespace jevbridge::net
