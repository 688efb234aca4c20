#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace jevbridge {

/// Carries whole messages in order, over a socket pair or a WebSocket.
class Transport {
 public:
  /// Of a longer message, only a start that is itself longer is delivered, or the transport closes.
  static constexpr std::size_t maxMessageBytes = std::size_t{256} << 20;

  using OnMessage = std::function<void(std::string_view message)>;
  using OnClosed = std::function<void(const std::string& reason)>;

  virtual ~Transport() = default;
  /// Begins reading. `onClosed` is called once, last.
  virtual void start(OnMessage onMessage, OnClosed onClosed) = 0;
  /// Queues `message`; a failure to deliver it closes the transport.
  virtual void send(std::string message) = 0;
  virtual void close() = 0;
};

}  // namespace jevbridge
