/// @file
/// The C interface with C++ lifetimes and exceptions. Everything is still JSON text, for programs
/// that have a JSON library of their own; jevbridge.hpp adds types. Threading is as in jevbridge.h.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <jevbridge/jevbridge.h>

namespace jevbridge {

/// A call that failed. A task that fails is not an `Error`: its outcome says what happened.
class Error : public std::runtime_error {
 public:
  Error(const char* kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  /// "usage", "environment", "runtime", "timeout" or "cancelled".
  std::string_view kind() const noexcept { return kind_; }

 private:
  const char* kind_;
};

/// How long to wait. Zero does not wait, and `forever` has no limit.
using Timeout = std::chrono::milliseconds;
inline constexpr Timeout forever{-1};

namespace detail {

template <auto release>
struct Release {
  template <class T>
  void operator()(T* handle) const noexcept {
    release(handle);
  }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Release<release>>;

inline void check(jevbridge_error* failure) {
  const Owned<jevbridge_error, jevbridge_error_free> owned(failure);
  if (owned) throw Error(jevbridge_error_kind(failure), jevbridge_error_message(failure));
}

inline std::optional<std::string> take(char* text) {
  const Owned<char, jevbridge_string_free> owned(text);
  if (!owned) return std::nullopt;
  return std::string(text);
}

/// C would read only as far as a NUL, and so act on something that the caller did not write.
inline const char* whole(const std::string& text) {
  if (text.find('\0') != std::string::npos) throw Error("usage", "an argument holds a NUL byte");
  return text.c_str();
}

inline int milliseconds(Timeout timeout) {
  return static_cast<int>(
      std::clamp<Timeout::rep>(timeout.count(), -1, std::numeric_limits<int>::max()));
}

}  // namespace detail

namespace raw {

/// A task or request under way. Destroying it cancels what has not finished.
class Run {
 public:
  explicit Run(jevbridge_run* owned) noexcept : handle_(owned) {}

  /// The oldest unread event; none if the time ran out or "finished" has been read.
  std::optional<std::string> nextEvent(Timeout timeout = forever) const {
    char* event = nullptr;
    detail::check(jevbridge_next_event(handle_.get(), detail::milliseconds(timeout), &event));
    return detail::take(event);
  }

  /// The outcome or answer; none if the time ran out. Throws if a request failed.
  std::optional<std::string> waitFor(Timeout timeout) const {
    char* result = nullptr;
    detail::check(jevbridge_wait(handle_.get(), detail::milliseconds(timeout), &result));
    return detail::take(result);
  }

  std::string wait() const { return waitFor(forever).value(); }

  /// Throws if the approval is unknown, answered or expired.
  void approve(const std::string& approvalId, bool approved) const {
    detail::check(jevbridge_approve(handle_.get(), detail::whole(approvalId), approved ? 1 : 0));
  }

  void cancel() const noexcept { jevbridge_cancel(handle_.get()); }

  /// Readable while an event is unread and once the run has finished. Only poll it.
  int descriptor() const {
    int descriptor = -1;
    detail::check(jevbridge_event_descriptor(handle_.get(), &descriptor));
    return descriptor;
  }

 private:
  detail::Owned<jevbridge_run, jevbridge_run_free> handle_;
};

/// Owns the browsers. Destroying it cancels its runs, which stay readable.
class Engine {
 public:
  explicit Engine(const std::string& optionsJson = "{}") {
    jevbridge_engine* engine = nullptr;
    detail::check(jevbridge_engine_new(detail::whole(optionsJson), &engine));
    handle_.reset(engine);
  }

  /// Starts a task and returns at once. Throws if the task cannot be understood.
  [[nodiscard]] Run runTask(const std::string& taskJson) const {
    jevbridge_run* started = nullptr;
    detail::check(jevbridge_run_task(handle_.get(), detail::whole(taskJson), &started));
    return Run(started);
  }

  /// Starts a request, such as "session.open" or "doctor", and returns at once.
  [[nodiscard]] Run request(const std::string& method, const std::string& paramsJson = "{}") const {
    jevbridge_run* started = nullptr;
    detail::check(jevbridge_request(handle_.get(), detail::whole(method), detail::whole(paramsJson),
                                    &started));
    return Run(started);
  }

 private:
  detail::Owned<jevbridge_engine, jevbridge_engine_free> handle_;
};

}  // namespace raw

/// The release of the loaded library, such as "0.1.0".
inline std::string_view version() noexcept {
  return jevbridge_version();
}

}  // namespace jevbridge
