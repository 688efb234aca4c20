#include "net/websocket.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "net/reply.hpp"

namespace jevbridge::net {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

/// Gives a `Stream` the shape that Beast expects, so that Beast is instantiated once.
class BeastStream {
 public:
  explicit BeastStream(OpenStream stream) : stream_(std::move(stream)) {}

  using executor_type = IoExecutor;
  executor_type get_executor() { return stream_->executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    stream_->readSome(beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
  }

  /// A frame's head and payload leave in one write.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    outgoing_.resize(asio::buffer_size(buffers));
    asio::buffer_copy(asio::buffer(outgoing_), buffers);
    stream_->writeAll(asio::buffer(outgoing_), copyable(std::forward<Handler>(handler)));
  }

  void close() { stream_->close(); }

 private:
  template <class Handler>
  static Stream::Done copyable(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               error_code failure, std::size_t bytes) { (*held)(failure, bytes); };
  }

  OpenStream stream_;
  std::string outgoing_;
};

// Beast finds these two by their names.

void beast_close_socket(BeastStream& stream) {
  stream.close();
}

template <class Handler>
void async_teardown(beast::role_type, BeastStream& stream, Handler&& handler) {
  stream.close();
  asio::post(stream.get_executor(),
             beast::bind_front_handler(std::forward<Handler>(handler), error_code()));
}

class WebSocket final : public Transport, public std::enable_shared_from_this<WebSocket> {
 public:
  explicit WebSocket(OpenStream stream) : socket_(std::move(stream)) {
    socket_.read_message_max(maxMessageBytes);
    socket_.auto_fragment(false);
    socket_.write_buffer_bytes(64 * 1024);
  }

  Async<> shakeHands(Scope& scope, Address address, TimePoint until) {
    socket_.set_option(beast::websocket::stream_base::decorator(
        [credentials = address.credentials](beast::websocket::request_type& request) {
          request.set(beast::http::field::user_agent, "jevbridge");
          if (!credentials.empty()) request.set(beast::http::field::authorization, credentials);
        }));
    socket_.async_handshake(answer_, address.hostHeader(), address.target,
                            [self = shared_from_this()](error_code failure) {
                              self->handshake_ = failure;
                              self->answered_.notify();
                            });
    while (!handshake_) {
      if (Clock::now() >= until) throw NetworkError("it did not answer in time", true);
      co_await scope.wait(answered_, until);
    }
    if (*handshake_ == beast::websocket::error::upgrade_declined) {
      throw NetworkError(fmt::format("it refused a WebSocket with HTTP {}", answer_.result_int()),
                         false);
    }
    if (*handshake_) throw NetworkError(handshake_->message(), false);
  }

  void start(OnMessage onMessage, OnClosed onClosed) override {
    onMessage_ = std::move(onMessage);
    onClosed_ = std::move(onClosed);
    read();
  }

  void send(std::string message) override {
    if (closed_) return;
    outbox_.push_back(std::move(message));
    if (outbox_.size() == 1) write();
  }

  void close() override {
    closed_ = true;
    socket_.next_layer().close();
  }

 private:
  void read() {
    socket_.async_read(inbox_, [self = shared_from_this()](error_code failure, std::size_t) {
      self->received(failure);
    });
  }

  void received(error_code failure) {
    if (failure || closed_) {
      std::string reason = closed_ ? "the connection was closed" : failure.message();
      if (failure == beast::websocket::error::message_too_big) {
        reason = fmt::format("it sent a message of over {} MiB", maxMessageBytes >> 20);
      }
      close();
      onMessage_ = nullptr;
      return std::exchange(onClosed_, nullptr)(reason);
    }
    onMessage_({static_cast<const char*>(inbox_.data().data()), inbox_.size()});
    inbox_.clear();
    read();
  }

  void write() {
    socket_.async_write(asio::buffer(outbox_.front()),
                        [self = shared_from_this()](error_code failure, std::size_t) {
                          if (failure) return self->close();
                          self->outbox_.pop_front();
                          if (!self->outbox_.empty()) self->write();
                        });
  }

  beast::websocket::stream<BeastStream, false> socket_;
  beast::websocket::response_type answer_;
  std::optional<error_code> handshake_;
  Signal answered_;
  beast::flat_buffer inbox_;
  std::deque<std::string> outbox_;
  OnMessage onMessage_;
  OnClosed onClosed_;
  bool closed_ = false;
};

}  // namespace

Async<std::shared_ptr<Transport>> openWebSocket(Scope& scope, std::string url,
                                                core::Strings environment, TimePoint until) {
  const Address address = parseAddress(url);
  const std::optional<Address> proxy = proxyFor(address, environment);
  Trust trust(environment);
  std::shared_ptr<WebSocket> socket;
  try {
    OpenStream stream = co_await openStream(scope, address, proxy, trust, until);
    socket = std::make_shared<WebSocket>(std::move(stream));
    co_await socket->shakeHands(scope, address, until);
  } catch (const NetworkError& error) {
    if (socket) socket->close();
    throw failureAt(address, proxy, error);
  } catch (const core::Stop&) {
    if (socket) socket->close();
    throw;
  }
  co_return socket;
}

}  // namespace jevbridge::net
