#pragma once

#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace jevbridge::app {

namespace asio = boost::asio;

template <class T = void>
using Async = asio::awaitable<T>;
using Clock = std::chrono::steady_clock;
using TimePoint = Clock::time_point;
using Condition = std::function<bool()>;

inline TimePoint after(std::int64_t milliseconds) {
  return Clock::now() + std::chrono::milliseconds(milliseconds);
}

inline std::int64_t epochMilliseconds() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

/// A server's one thread. Conditions are tested again after anything has happened, so whoever
/// changes a state need not know who waits for it.
class Loop {
 public:
  asio::io_context& io() { return *io_; }

  /// What `work` throws ends `run`.
  void spawn(Async<> work);
  /// Returns once `stop` has been called, having abandoned all work.
  void run();
  void stop() { io_->stop(); }
  Async<> stopWhenReadable(int descriptor);

  Async<> until(const Condition& condition, TimePoint deadline = TimePoint::max());
  Async<> readable(int descriptor);

 private:
  std::optional<asio::io_context> io_{std::in_place, 1};
  std::map<asio::steady_timer*, const Condition*> waits_;
};

}  // namespace jevbridge::app
