#include "inspector/http_server.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include <jevbridge/core/data/json.hpp>

#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t maxConnections = 64;
constexpr std::size_t maxBodyBytes = std::size_t{1} << 20;
/// A browser sends the cookies of every other server on this host too.
constexpr std::uint32_t maxHeaderBytes = 65536;

}  // namespace

class HttpServer::Socket {
 public:
  explicit Socket(int owned) : descriptor(owned) { ::fcntl(descriptor, F_SETFD, FD_CLOEXEC); }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { ::close(descriptor); }

  template <class Value>
  void set(int option, Value value) const {
    ::setsockopt(descriptor, SOL_SOCKET, option, &value, sizeof value);
  }

  const int descriptor;
};

class HttpServer::Connection : public Socket {
 public:
  explicit Connection(int owned) : Socket(owned) {
    set(SO_SNDTIMEO, timeval{.tv_sec = 5});
    parser_.eager(true);
    parser_.header_limit(maxHeaderBytes);
    parser_.body_limit(maxBodyBytes);
  }

  /// False once the connection is of no more use.
  bool read() {
    std::array<char, 16384> block{};
    const auto size = ::read(descriptor, block.data(), block.size());
    if (size <= 0 || request) return false;
    unparsed_.append(block.data(), size);
    boost::beast::error_code failure;
    unparsed_.erase(0, parser_.put(boost::asio::buffer(unparsed_), failure));
    if (failure && failure != http::error::need_more) {
      send({failure == http::error::body_limit ? 413U : 400U,
            core::jsonText(json::object{{"error", failure.message()}})});
      return false;
    }
    if (!parser_.is_done()) return true;
    auto message = parser_.release();
    request = HttpRequest{message.method_string(), message.target(), {}, std::move(message.body())};
    for (const auto& field : message) {
      request->headers[core::asciiLower(field.name_string())] += field.value();
    }
    return true;
  }

  void send(const HttpResponse& response) const {
    const std::string bytes = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\n"
        "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n"
        "Connection: close\r\n\r\n{}",
        response.status, std::string(http::obsolete_reason(http::int_to_status(response.status))),
        response.type, response.body.size(), response.body);
    for (std::string_view rest = bytes; !rest.empty();) {
      const auto written = ::write(descriptor, rest.data(), rest.size());
      if (written <= 0) return;
      rest.remove_prefix(written);
    }
  }

  std::optional<HttpRequest> request;

 private:
  http::request_parser<http::string_body> parser_;
  std::string unparsed_;
};

HttpServer::HttpServer(int port)
    : listener_(std::make_unique<Socket>(::socket(AF_INET, SOCK_STREAM, 0))) {
  const int descriptor = listener_->descriptor;
  listener_->set(SO_REUSEADDR, 1);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (::bind(descriptor, generic, size) != 0 || ::listen(descriptor, SOMAXCONN) != 0 ||
      ::getsockname(descriptor, generic, &size) != 0) {
    throw core::environmentError(fmt::format("cannot listen on port {}: {}; choose another --port",
                                             port, std::generic_category().message(errno)));
  }
  port_ = ntohs(address.sin_port);
}

HttpServer::~HttpServer() = default;

void HttpServer::receive(int other) {
  std::vector<pollfd> watched = {
      {listener_->descriptor, POLLIN}, {other, POLLIN}, {interruptDescriptor(), POLLIN}};
  std::size_t at = watched.size();
  for (const auto& each : connections_) watched.push_back({each->descriptor, POLLIN});
  ::poll(watched.data(), watched.size(), -1);
  connections_.remove_if([&](auto& each) { return watched[at++].revents != 0 && !each->read(); });
  if (watched[0].revents == 0) return;
  const int accepted = ::accept(listener_->descriptor, nullptr, nullptr);
  if (accepted >= 0) connections_.push_back(std::make_unique<Connection>(accepted));
  if (connections_.size() > maxConnections) connections_.pop_front();
}

void HttpServer::answer(const Handler& handler) {
  const auto isAnswered = [&](const std::unique_ptr<Connection>& connection) {
    const auto response = connection->request ? handler(*connection->request) : std::nullopt;
    if (response) connection->send(*response);
    return response.has_value();
  };
  // One answer may be what another request waits for.
  while (connections_.remove_if(isAnswered) > 0) {
  }
}

}  // namespace jevbridge::app
