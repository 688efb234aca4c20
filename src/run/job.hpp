#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "async/descriptor.hpp"
#include "async/scope.hpp"

namespace jevbridge::run {

/// What a caller is told of an exception.
struct Failure {
  const char* kind;
  std::string message;

  static Failure of(const std::exception_ptr& exception);
};

/// The mailbox between a task or request on the I/O thread and its caller on any other.
class Job : public std::enable_shared_from_this<Job> {
 public:
  explicit Job(IoExecutor executor) : scope_(std::move(executor)) {}

  // For the caller, from any thread. A negative timeout waits without limit.

  std::optional<std::string> nextEvent(int timeoutMs);
  /// Rethrows what a request failed with.
  std::optional<std::string> wait(int timeoutMs);
  int descriptor();
  void approve(const std::string& approvalId, bool approved);
  void cancel();

  // For the work, on the I/O thread.

  Scope& scope() { return scope_; }
  void emit(std::string_view type, const json::object& details);
  /// Emits an "approval" event and waits; empty when `until` passes without an answer.
  Async<std::optional<bool>> ask(std::string approvalId, json::object approval, TimePoint until);
  void finish(std::string result, std::exception_ptr failure);
  /// `last` runs when the caller takes the result, unless it has cancelled.
  void whenCollected(std::function<void()> last);

 private:
  struct Event {
    std::string text;
    bool droppable;
  };

  template <class Ready>
  void waitFor(std::unique_lock<std::mutex>& lock, int timeoutMs, Ready ready);
  std::optional<bool> closeQuestion();
  void announce();
  void collect();

  Scope scope_;
  Signal answered_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Event> events_;
  std::string openQuestion_;
  std::optional<bool> answer_;
  bool finished_ = false;
  bool finishRead_ = false;
  bool cancelled_ = false;
  std::function<void()> last_;
  std::string result_;
  std::exception_ptr failure_;
  /// A socket pair, made on demand, that holds one byte while there is something to read.
  Descriptor readable_;
  Descriptor bell_;
  bool rung_ = false;
};

}  // namespace jevbridge::run
