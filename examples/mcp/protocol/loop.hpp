#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <list>

#include "mcp/protocol/async.hpp"

namespace jevbridge::mcp {

using Clock = std::chrono::steady_clock;
using TimePoint = Clock::time_point;
using Condition = std::function<bool()>;

inline constexpr TimePoint never = TimePoint::max();

inline TimePoint after(std::int64_t milliseconds) {
  return Clock::now() + std::chrono::milliseconds(milliseconds);
}

inline std::int64_t epochMilliseconds() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

/// The server's one thread. Conditions are tested again after anything has happened, so whoever
/// changes a state need not know who waits for it.
class Loop {
 public:
  class Wait;

  /// Starts `work` now. What it throws ends `run`.
  void spawn(Async<> work);
  /// Returns once `stop` has been called, having abandoned all work.
  void run();
  void stop() { stopped_ = true; }

  Wait until(const Condition& condition, TimePoint deadline = never);
  Wait readable(int descriptor);

 private:
  bool resumeOne();
  void sleep();

  std::list<Wait*> waits_;
  std::list<Async<>> spawned_;
  bool stopped_ = false;
};

// NOLINTBEGIN(readability-identifier-naming): the language fixes these names.
class [[nodiscard]] Loop::Wait {
 public:
  Wait(Loop& loop, const Condition* condition, TimePoint deadline, int descriptor)
      : loop_(loop), condition_(condition), deadline_(deadline), descriptor_(descriptor) {}

  bool await_ready() const {
    return readable_ || (condition_ && (*condition_)()) || Clock::now() >= deadline_;
  }
  void await_suspend(std::coroutine_handle<> waiter) {
    waiter_ = waiter;
    loop_.waits_.push_back(this);
  }
  void await_resume() const {}

 private:
  friend Loop;
  Loop& loop_;
  const Condition* condition_;
  TimePoint deadline_;
  int descriptor_;
  bool readable_ = false;
  std::coroutine_handle<> waiter_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace jevbridge::mcp
