// The same bytes as a SOCKS client's, as a SOCKS server's, as plain HTTP, and as a proxy's URL.
// The sockets are pairs inside this process.

#include <sys/socket.h>

#include "net/guard/forwarding.hpp"
#include "net/guard/socks.hpp"

// After the headers above, which supply what Asio forgets to include.
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>

#include <jevbridge/core/web/url.hpp>

#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

namespace asio = boost::asio;

/// A socket whose peer has said `bytes`, and will say no more.
class Conversation {
 public:
  explicit Conversation(std::string_view bytes) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0, "there are sockets");
    peer_ = Descriptor(ends[0]);
    socket_.assign(asio::ip::tcp::v4(), ends[1]);
    require(write(peer_.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "it all fits");
    shutdown(peer_.get(), SHUT_WR);
  }

  net::Socket& socket() { return socket_; }

  template <class T>
  T finish(Async<T> work) {
    auto result = asio::co_spawn(io_, std::move(work), asio::use_future);
    io_.run();
    return result.get();
  }

  std::string heard() const { return unread(peer_.get()); }
  std::string leftOver() { return unread(socket_.native_handle()); }

 private:
  static std::string unread(int descriptor) {
    std::string bytes(8192, '\0');
    bytes.resize(std::max<ssize_t>(read(descriptor, bytes.data(), bytes.size()), 0));
    return bytes;
  }

  asio::io_context io_{1};
  net::Socket socket_{io_};
  Descriptor peer_;
};

std::optional<net::Destination> requestIn(std::string_view bytes) {
  Conversation client(bytes);
  auto destination = client.finish(net::socks::readRequest(client.socket()));
  // Ten bytes of greeting, header and port surround the name.
  require(
      !destination || client.leftOver() == bytes.substr(10 + static_cast<unsigned char>(bytes[7])),
      "what follows a request is left for the tunnel");
  return destination;
}

/// What is said to a proxy that answers `reply`, if that grants the connection.
std::optional<std::string> requestFor(const net::Destination& target, std::string_view reply) {
  Conversation proxy(reply);
  return unlessRefused([&] {
    proxy.finish(net::socks::request(proxy.socket(), target));
    return proxy.heard();
  });
}

void checkSocks(std::string_view bytes) {
  using namespace std::string_view_literals;
  require(!requestFor({.host = "a.test", .port = 443}, bytes) || bytes.starts_with("\5\0\5\0"sv),
          "only a grant opens a tunnel");
  const auto wanted = requestIn(bytes);
  if (!wanted) return;
  require(core::canonicalHost(wanted->host) == wanted->host, "the guard sees a canonical host");
  const auto passedOn = requestFor(*wanted, "\5\0\5\0\0\1\0\0\0\0\0\0"sv);
  const auto arrived = passedOn ? requestIn(*passedOn) : wanted;
  require(arrived && arrived->host == wanted->host && arrived->port == wanted->port,
          "the next proxy is asked for the destination that was checked");
}

std::string forwarded(std::string_view bytes, std::size_t pieceSize) {
  net::Forwarding forwarding({.host = "a.test", .port = 80}, {.credentials = "Basic dTpw"});
  std::string sent;
  for (std::size_t at = 0; at < bytes.size(); at += pieceSize) {
    sent += forwarding.translate(bytes.substr(at, pieceSize));
  }
  return sent;
}

void checkForwarding(std::string_view bytes) {
  require(forwarded(bytes, bytes.size()) == forwarded(bytes, bytes.size() % 7 + 1),
          "how bytes are divided does not matter");
  const auto post = [&](std::string_view origin, std::string_view authorization) {
    const std::string one = fmt::format("POST {}/pay HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}",
                                        origin, authorization, bytes.size(), bytes);
    return one + one;
  };
  require(
      forwarded(post("", ""), 50) == post("http://a.test", "Proxy-Authorization: Basic dTpw\r\n"),
      "a body is never taken for a request");
}

void checkProxyUrl(std::string_view text) {
  const std::string url(takeLine(text));
  const core::Strings environment{{"HTTP_PROXY", url}, {"NO_PROXY", std::string(text)}};
  const auto proxy = unlessRefused([&] {
                       return net::proxyFor({.host = "10.1.2.3", .port = 80}, environment);
                     }).value_or(std::nullopt);
  if (!proxy) return;
  const std::string inHeaders = proxy->authority() + proxy->target + proxy->credentials;
  require(proxy->port != 0 && inHeaders.find_first_of("\r\n") == std::string::npos,
          "a proxy has a port, and adds no line to a request");
}

void checkProxy(std::string_view bytes) {
  checkSocks(bytes);
  checkForwarding(bytes);
  checkProxyUrl(bytes);
}

const Target proxy("proxy", checkProxy);

}  // namespace
}  // namespace jevbridge::fuzz
