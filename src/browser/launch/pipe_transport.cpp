#include "browser/launch/pipe_transport.hpp"

#include <array>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

namespace jevbridge::browser {

namespace {

namespace asio = boost::asio;

class PipeTransport final : public Transport, public std::enable_shared_from_this<PipeTransport> {
 public:
  PipeTransport(const IoExecutor& executor, Descriptor socket)
      : socket_(executor, asio::local::stream_protocol(), socket.release()) {}

  void start(OnMessage onMessage, OnClosed onClosed) override {
    onMessage_ = std::move(onMessage);
    onClosed_ = std::move(onClosed);
    read();
  }

  void send(std::string message) override {
    const bool idle = queued_.empty() && writing_.empty();
    (queued_ += message) += '\0';
    // Deferred, so that commands sent together wake the browser once.
    if (idle) asio::post(socket_.get_executor(), [self = shared_from_this()] { self->write(); });
  }

  void close() override {
    boost::system::error_code alreadyClosed;
    socket_.close(alreadyClosed);
  }

 private:
  void read() {
    socket_.async_read_some(
        asio::buffer(chunk_),
        [self = shared_from_this()](boost::system::error_code failure, std::size_t size) {
          if (failure) return self->onClosed_("the browser exited");
          self->deliver({self->chunk_.data(), size});
          self->read();
        });
  }

  void deliver(std::string_view bytes) {
    for (auto end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
      if (partial_.empty()) {
        onMessage_(bytes.substr(0, end));
      } else {
        onMessage_(std::exchange(partial_, {}).append(bytes.substr(0, end)));
      }
      bytes.remove_prefix(end + 1);
    }
    if (partial_.size() <= maxMessageBytes) partial_ += bytes;
  }

  void write() {
    writing_ = std::exchange(queued_, {});
    asio::async_write(socket_, asio::buffer(writing_),
                      [self = shared_from_this()](boost::system::error_code failure, std::size_t) {
                        self->writing_.clear();
                        if (failure) return self->close();
                        if (!self->queued_.empty()) self->write();
                      });
  }

  asio::local::stream_protocol::socket socket_;
  OnMessage onMessage_;
  OnClosed onClosed_;
  std::array<char, 65536> chunk_{};
  std::string partial_;
  std::string queued_;
  std::string writing_;
};

}  // namespace

std::shared_ptr<Transport> pipeTransport(const IoExecutor& executor, Descriptor socket) {
  return std::make_shared<PipeTransport>(executor, std::move(socket));
}

}  // namespace jevbridge::browser
