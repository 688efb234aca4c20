#include "net/guard/tunnel.hpp"

#include <sys/socket.h>

#include <array>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "net/guard/bytes.hpp"
#include "net/guard/socks.hpp"
#include "net/http.hpp"
#include "net/stream.hpp"

namespace jevbridge::net {

namespace {

namespace asio = boost::asio;
using namespace std::string_view_literals;

constexpr std::int64_t connectTimeoutMs = 30'000;
/// How long DevTools may take to tell of a request that the server has already dropped.
constexpr std::int64_t eventDelayMs = 100;
/// A connection that ends this soon after a reply was ended by it.
constexpr std::int64_t promptCloseMs = 500;
/// What an HTTP/2 server may send about a request before it has an answer.
constexpr std::size_t flowControlBytes = 80;
constexpr std::size_t largestTlsRecord = 16384 + 2048;
constexpr std::string_view connectionReset = "net::ERR_CONNECTION_RESET";

/// Reads one socket, a piece at a time.
struct Reader {
  explicit Reader(Socket& from) : socket(from) {}

  /// Valid until the next call; empty at the end.
  Async<std::string_view> next() {
    const std::size_t size = co_await socket.async_read_some(
        asio::buffer(buffer), asio::redirect_error(asio::use_awaitable, failure));
    co_return std::string_view(buffer.data(), size);
  }

  Socket& socket;
  boost::system::error_code failure;
  std::array<char, std::size_t{32} * 1024> buffer;
};

bool peerHasClosed(Socket& socket) {
  char byte = 0;
  const auto size = recv(socket.native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
  return size == 0 || (size < 0 && errno != EAGAIN);
}

bool onlyReads(std::string_view request) {
  return request.starts_with("GET ") || request.starts_with("HEAD ") ||
         request.starts_with("OPTIONS ");
}

/// Where what may be a TLS farewell begins. TLS 1.2 marks its alerts. TLS 1.3 disguises them as
/// data, which their size gives away.
std::size_t tlsFarewellIn(std::string_view bytes) {
  if (bytes.starts_with("\x15\3")) return 0;
  for (const auto header : {"\x17\3\3\0\x13"sv, "\x15\3\3\0\x12"sv, "\x15\3\3\0\x1a"sv}) {
    const std::size_t size = header.size() + header.back();
    if (bytes.size() >= size && bytes.substr(bytes.size() - size).starts_with(header)) {
      return bytes.size() - size;
    }
  }
  return bytes.size();
}

std::string chromiumsName(std::string_view failure) {
  if (core::contains(failure, "refused")) return "net::ERR_CONNECTION_REFUSED";
  if (core::contains(failure, "timed out")) return "net::ERR_CONNECTION_TIMED_OUT";
  return fmt::format("net::ERR_CONNECTION_FAILED ({})", failure);
}

std::string wayOf(const Route& route) {
  return route.target.authority() + (route.upstream ? route.upstream->address.authority() : "");
}

}  // namespace

Tunnel::Tunnel(Socket browser, std::weak_ptr<Gatekeeper> gatekeeper)
    : scope_(browser.get_executor()),
      gatekeeper_(std::move(gatekeeper)),
      browser_(std::move(browser)),
      server_(scope_.executor()) {}

void Tunnel::close() {
  reportEnd();
  boost::system::error_code alreadyClosed;
  browser_.close(alreadyClosed);
  server_.close(alreadyClosed);
  scope_.cancel();
}

void Tunnel::reportEnd() {
  const TimePoint answered = std::exchange(answered_, {});
  if (!destination_.secure || Clock::now() > answered + Milliseconds(promptCloseMs)) return;
  if (const auto gatekeeper = gatekeeper_.lock())
    gatekeeper->endedOnReply(destination_, asked_, answered);
}

void Tunnel::report(std::string_view shownAs, std::string cause) const {
  if (const auto gatekeeper = gatekeeper_.lock()) {
    gatekeeper->failed(destination_, shownAs, std::move(cause));
  }
}

Async<> Tunnel::serve(std::shared_ptr<Tunnel> self, bool plainHttp) {
  const auto destination = co_await socks::readRequest(self->browser_);
  if (!destination) co_return;
  self->destination_ = *destination;
  self->destination_.secure = !plainHttp;
  bool connected = true;
  try {
    co_await self->open();
  } catch (const core::Error& error) {
    self->report("net::ERR_SOCKS_CONNECTION_FAILED", error.what());
    connected = false;
  }
  co_await socks::answer(self->browser_, connected);
  if (connected) {
    spawn(self->scope_.executor(), carryRequests(self));
    co_await self->carryReplies();
  }
  self->close();
}

Async<> Tunnel::review(std::shared_ptr<Tunnel> self) {
  if (!self->route_) co_return;
  try {
    const Route now = co_await self->askForRoute();
    if (wayOf(now) == wayOf(*self->route_) && self->route_->space <= now.space) co_return;
  } catch (const core::Error&) {
    // Refused, so it closes below.
  }
  self->close();
}

Async<Route> Tunnel::askForRoute() {
  const auto gatekeeper = gatekeeper_.lock();
  if (!gatekeeper) throw core::runtimeError("the session is closed");
  co_return co_await gatekeeper->route(scope_, destination_);
}

Async<> Tunnel::open() {
  route_ = co_await askForRoute();
  try {
    if (route_->upstream) {
      co_await openThrough(*route_->upstream);
    } else {
      server_ =
          co_await connect(scope_, route_->addresses, route_->target.port, after(connectTimeoutMs));
    }
  } catch (const NetworkError& error) {
    if (!route_->upstream) throw core::runtimeError(chromiumsName(error.what()));
    throw core::runtimeError(fmt::format("net::ERR_PROXY_CONNECTION_FAILED (proxy {}: {})",
                                         route_->upstream->address.authority(), error.what()));
  }
}

Async<> Tunnel::openThrough(Upstream upstream) {
  const TimePoint until = after(connectTimeoutMs);
  Destination target = route_->target;
  if (target.secure && !upstream.socks) {
    target.secure = false;  // The TLS is the browser's own.
    Trust unused(core::Strings{});
    const OpenStream stream = co_await openStream(scope_, target, upstream.address, unused, until);
    server_ = std::move(stream->socket());
    co_return;
  }
  const auto addresses = co_await resolve(scope_, upstream.address.host, until);
  server_ = co_await connect(scope_, addresses, upstream.address.port, until);
  if (upstream.socks) {
    co_await socks::request(server_, target);
  } else {
    forwarding_.emplace(target, upstream.address);
  }
}

Async<> Tunnel::carryRequests(std::shared_ptr<Tunnel> self) {
  Reader reader(self->browser_);
  std::string translated;
  for (auto bytes = co_await reader.next(); !bytes.empty(); bytes = co_await reader.next()) {
    if (self->replied_ > 0) {
      const bool writing = self->destination_.secure || !onlyReads(bytes);
      // The server left first and saw none of this, so Chromium is right to send it again.
      if (writing && peerHasClosed(self->server_)) co_return;
      self->writing_ = writing;
      self->replied_ = 0;
      self->spoke_ = Clock::now();
    }
    if (self->forwarding_) bytes = translated = self->forwarding_->translate(bytes);
    if (!co_await writeAll(self->server_, bytes)) co_return;
  }
  self->close();
}

Async<> Tunnel::carryReplies() {
  Reader reader(server_);
  for (auto bytes = co_await reader.next(); !bytes.empty(); bytes = co_await reader.next()) {
    const bool timedOut = !destination_.secure && bytes.starts_with("HTTP/1.") &&
                          bytes.substr(0, 12).ends_with(" 408");
    if (timedOut) {
      if (co_await preventResend("HTTP 408")) co_return;
    }
    const std::size_t farewell = destination_.secure ? tlsFarewellIn(bytes) : bytes.size();
    if (!co_await passOn(bytes.substr(0, farewell))) co_return;
    if (farewell == bytes.size()) continue;
    if (co_await preventResend(connectionReset)) co_return;
    if (!co_await passOn(bytes.substr(farewell))) co_return;
  }
  if (co_await preventResend(connectionReset)) co_return;
  // A reset is passed on as one, or a body that was cut short would pass for whole.
  if (reader.failure != asio::error::eof) {
    browser_.set_option(Socket::linger(true, 0), reader.failure);
  }
}

Async<bool> Tunnel::passOn(std::string_view reply) {
  if (replied_ == 0 && !reply.empty()) {
    asked_ = spoke_;
    answered_ = Clock::now();
  }
  replied_ += reply.size();
  return writeAll(browser_, reply);
}

/// Where requests share a connection, what came since the last may have been for another.
bool Tunnel::mayOweReply() const {
  if (!destination_.secure) return replied_ == 0;
  const auto gatekeeper = gatekeeper_.lock();
  return replied_ <= flowControlBytes || (gatekeeper && gatekeeper->multiplexes(destination_));
}

/// When a kept-alive connection ends before any reply, or with HTTP 408, Chromium sends the request
/// again, though the server may have acted on it. It does not after a malformed reply, so a write
/// gets one.
Async<bool> Tunnel::preventResend(std::string_view cause) {
  if (!writing_ || !browser_.is_open() || !mayOweReply()) co_return false;
  std::string malformed = "HTTP/1.1 502 \r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n";
  std::string_view shownAs = "net::ERR_RESPONSE_HEADERS_MULTIPLE_CONTENT_LENGTH";
  if (destination_.secure) {
    co_await scope_.sleepUntil(after(eventDelayMs));
    const auto gatekeeper = gatekeeper_.lock();
    if (!gatekeeper || !gatekeeper->awaitsWrite(destination_)) co_return false;
    if (!peerHasClosed(server_)) co_return false;
    // A record that does not decrypt, and enough to spoil one that was cut short.
    malformed = "\x17\3\3\0\x18"sv;
    malformed.resize(largestTlsRecord);
    shownAs = "net::ERR_SSL_PROTOCOL_ERROR";
  }
  report(shownAs, fmt::format("{} (the request may have arrived, and was not resent)", cause));
  co_await writeAll(browser_, malformed);
  co_return true;
}

}  // namespace jevbridge::net
