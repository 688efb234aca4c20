#pragma once

// One kind of connection, plain or TLS, direct or tunnelled, for HTTP and WebSocket alike.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/connect.hpp"
#include "net/route.hpp"

namespace jevbridge::net {

/// The certificate authorities to believe. They are read when the first TLS connection is made.
class Trust {
 public:
  /// `environment` supplies SSL_CERT_FILE and SSL_CERT_DIR.
  explicit Trust(const core::Strings& environment);
  ~Trust();

 private:
  friend class Stream;
  struct Context;
  Context& context();

  std::string file_;
  std::string folders_;
  std::unique_ptr<Context> context_;
};

/// Its operations keep it alive, so its owner must `close` it. Failures are `NetworkError`s.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  using Done = std::function<void(boost::system::error_code failure, std::size_t bytes)>;

  explicit Stream(Socket socket);
  ~Stream();

  IoExecutor executor() { return socket_.get_executor(); }
  /// For a caller that takes over a plain connection with no operation pending.
  Socket& socket() { return socket_; }
  void close();

  /// Shakes hands, and accepts only a trusted certificate for `host`.
  Async<> startTls(Scope& scope, Trust& trust, std::string host, TimePoint until);

  /// Sends `bytes` in the background; a failure shows in `receive`. One at a time.
  void send(std::string bytes);
  /// The next bytes, valid until the next call; empty at an orderly end.
  Async<std::string_view> receive(Scope& scope, TimePoint until);
  /// Begins the next `receive` early, so that `quiet` notices the peer closing.
  void readAhead();
  /// Nothing is being sent, and nothing has arrived since `readAhead`.
  bool quiet() const { return reading_ && !sending_; }

  /// For a caller that keeps its own buffers alive, in place of `send` and `receive`.
  void readSome(boost::asio::mutable_buffer buffer, Done done);
  void writeAll(boost::asio::const_buffer buffer, Done done);

 private:
  struct Tls;
  Async<> await(Scope& scope, TimePoint until);

  Socket socket_;
  std::unique_ptr<Tls> tls_;
  std::string outgoing_;
  std::string incoming_;
  std::optional<std::size_t> arrived_;
  boost::system::error_code failure_;
  bool reading_ = false;
  bool sending_ = false;
  Signal progressed_;
};

/// Owns a stream, and closes it when it goes.
class OpenStream {
 public:
  OpenStream() = default;
  explicit OpenStream(std::shared_ptr<Stream> stream) : stream_(std::move(stream)) {}
  OpenStream(OpenStream&&) noexcept = default;
  OpenStream& operator=(OpenStream&& other) noexcept {
    stream_.swap(other.stream_);
    return *this;
  }
  ~OpenStream() {
    if (stream_) stream_->close();
  }

  Stream& operator*() const { return *stream_; }
  Stream* operator->() const { return stream_.get(); }

 private:
  std::shared_ptr<Stream> stream_;
};

/// A plain connection to `address`.
Async<OpenStream> dial(Scope& scope, Address address, TimePoint until);

/// A connection ready for requests to `address`: through `proxy` by CONNECT if there is one, and
/// with TLS if the address is secure.
Async<OpenStream> openStream(Scope& scope, Address address, std::optional<Address> proxy,
                             Trust& trust, TimePoint until);

}  // namespace jevbridge::net
