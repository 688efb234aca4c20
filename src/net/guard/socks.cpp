#include "net/guard/socks.hpp"

#include <jevbridge/core/web/url.hpp>

#include "net/guard/bytes.hpp"
#include "net/http.hpp"

namespace jevbridge::net::socks {

namespace {

using namespace std::string_view_literals;

constexpr auto greeting = "\5\1\0"sv;
constexpr auto welcome = "\5\0"sv;
constexpr auto connectToName = "\5\1\0\3"sv;
constexpr auto granted = "\5\0\0\1\0\0\0\0\0\0"sv;
constexpr auto denied = "\5\2\0\1\0\0\0\0\0\0"sv;
constexpr std::size_t portSize = 2;

std::size_t byteAt(std::string_view bytes, std::size_t at) {
  return static_cast<unsigned char>(bytes[at]);
}

void expectOfProxy(bool holds, const char* otherwise) {
  if (!holds) throw NetworkError(otherwise, false);
}

/// Reads a proxy's `reply` up to `size` bytes. A read after its end would never return.
Async<> hear(Socket& proxy, std::string& reply, std::size_t size) {
  const bool whole = co_await fill(proxy, reply, size);
  expectOfProxy(whole, "it closed the connection");
}

}  // namespace

Async<std::optional<Destination>> readRequest(Socket& client) {
  // Chromium always greets alike and sends even an address as a name, so the welcome need not
  // wait for the greeting.
  const std::string opening = std::string(greeting).append(connectToName);
  const std::size_t nameAt = opening.size() + 1;
  std::string bytes;
  if (!co_await writeAll(client, welcome)) co_return std::nullopt;
  if (!co_await fill(client, bytes, nameAt)) co_return std::nullopt;
  if (!bytes.starts_with(opening)) co_return std::nullopt;
  const std::size_t portAt = nameAt + byteAt(bytes, nameAt - 1);
  if (!co_await fill(client, bytes, portAt + portSize)) co_return std::nullopt;
  Destination destination;
  destination.host = core::canonicalHost(bytes.substr(nameAt, portAt - nameAt));
  destination.port = byteAt(bytes, portAt) << 8 | byteAt(bytes, portAt + 1);
  if (destination.host.empty()) co_return std::nullopt;
  co_return destination;
}

Async<> answer(Socket& client, bool connected) {
  const std::string_view reply = connected ? granted : denied;
  co_await writeAll(client, reply);
}

Async<> request(Socket& proxy, Destination target) {
  expectOfProxy(target.host.size() <= UINT8_MAX, "SOCKS5 cannot carry so long a name");
  std::string reply;
  co_await writeAll(proxy, greeting);
  co_await hear(proxy, reply, welcome.size());
  expectOfProxy(reply == welcome, "it does not offer SOCKS5 without a password");

  std::string message(connectToName);
  (message += static_cast<char>(target.host.size())) += target.host;
  (message += static_cast<char>(target.port >> 8)) += static_cast<char>(target.port);
  constexpr std::size_t addressAt = 4;
  reply.clear();
  co_await writeAll(proxy, message);
  co_await hear(proxy, reply, welcome.size());
  expectOfProxy(reply == welcome, "it refused the connection");
  co_await hear(proxy, reply, addressAt + 1);
  std::size_t addressSize = 1 + byteAt(reply, addressAt);
  if (reply[addressAt - 1] == '\1') addressSize = sizeof(in_addr);
  if (reply[addressAt - 1] == '\4') addressSize = sizeof(in6_addr);
  co_await hear(proxy, reply, addressAt + addressSize + portSize);
}

}  // namespace jevbridge::net::socks
