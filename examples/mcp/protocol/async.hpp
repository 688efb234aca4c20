#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace jevbridge::mcp {

namespace detail {

template <class T>
struct Returned {
  void return_value(T given) { value.emplace(std::move(given)); }
  T take() { return std::move(value.value()); }
  std::optional<T> value;
};

template <>
struct Returned<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

// NOLINTBEGIN(readability-identifier-naming): the language fixes these names.

/// A coroutine that starts when it is awaited. Destroying it abandons it where it waits.
template <class T = void>
class [[nodiscard]] Async {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle ended) const noexcept {
      return ended.promise().caller;
    }
  };

  struct promise_type : detail::Returned<T> {
    promise_type() = default;
    Async get_return_object() { return Async(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr failure;
  };

  Async(Async&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Async& operator=(Async&&) = delete;
  ~Async() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return handle_.done(); }
  Handle await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return handle_.promise().take();
  }

  /// Runs it up to its first wait, with nobody to go back to.
  void start() { handle_.resume(); }

 private:
  explicit Async(Handle handle) : handle_(handle) {}
  Handle handle_;
};

// NOLINTEND(readability-identifier-naming)

}  // namespace jevbridge::mcp
