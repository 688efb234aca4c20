#pragma once

#include <functional>
#include <utility>

namespace jevbridge::browser {

/// Does something once: when told to, or else when the last holder lets go.
class Finally {
 public:
  explicit Finally(std::function<void()> action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { now(); }

  void now() {
    if (action_) std::exchange(action_, nullptr)();
  }

 private:
  std::function<void()> action_;
};

}  // namespace jevbridge::browser
