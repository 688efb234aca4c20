#pragma once

// Waiting, on the engine's one I/O thread. Every wait in the library is `Scope::wait`, which is
// how one deadline and one cancellation reach them all.

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <utility>  // Before Asio, which uses std::exchange without including it.

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/awaitable.hpp>

#include <jevbridge/core/data/error.hpp>

namespace jevbridge {

template <class T = void>
using Async = boost::asio::awaitable<T>;
using IoExecutor = boost::asio::any_io_executor;
using Clock = std::chrono::steady_clock;
using TimePoint = Clock::time_point;
using Milliseconds = std::chrono::milliseconds;

inline constexpr TimePoint never = TimePoint::max();

inline TimePoint after(std::int64_t milliseconds) {
  return Clock::now() + Milliseconds(milliseconds);
}

inline std::int64_t millisecondsSince(TimePoint start) {
  return std::chrono::duration_cast<Milliseconds>(Clock::now() - start).count();
}

inline std::int64_t epochMilliseconds() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<Milliseconds>(now).count();
}

/// Wakes the coroutines that are waiting on it now. It remembers nothing, so waiters loop on
/// their own condition: `while (!ready) co_await scope.wait(signal);`.
class Signal {
 public:
  Signal() = default;
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;
  ~Signal() { notify(); }

  void notify() noexcept;

 private:
  friend class Scope;
  struct Sleeper;
  void add(const std::shared_ptr<Sleeper>& sleeper);

  std::list<std::weak_ptr<Sleeper>> sleepers_;
};

/// The deadline and cancellation that a piece of work runs under.
class Scope {
 public:
  explicit Scope(IoExecutor executor, TimePoint deadline = never)
      : executor_(std::move(executor)), deadline_(deadline) {}

  const IoExecutor& executor() const { return executor_; }
  TimePoint deadline() const { return deadline_; }
  void setDeadline(TimePoint deadline);
  void cancel();

  /// Throws `core::Stop` once cancelled or past the deadline.
  void check() const;

  /// True when `signal` woke it, false when `until` came first. Throws as `check` does.
  Async<bool> wait(Signal& signal, TimePoint until = never);
  Async<> sleepUntil(TimePoint until);

 private:
  IoExecutor executor_;
  TimePoint deadline_;
  bool cancelled_ = false;
  Signal interrupted_;
};

/// Starts `work` beside the caller. It must own what it uses and report its own failures.
void spawn(const IoExecutor& executor, Async<> work);

}  // namespace jevbridge
