#include "mcp/protocol/loop.hpp"

#include <poll.h>

#include <algorithm>
#include <vector>

namespace jevbridge::mcp {

Loop::Wait Loop::until(const Condition& condition, TimePoint deadline) {
  return {*this, &condition, deadline, -1};
}

Loop::Wait Loop::readable(int descriptor) {
  return {*this, nullptr, never, descriptor};
}

void Loop::spawn(Async<> work) {
  spawned_.emplace_back(std::move(work)).start();
}

bool Loop::resumeOne() {
  const auto ready = std::ranges::find_if(waits_, &Wait::await_ready);
  if (ready == waits_.end()) return false;
  const auto waiter = (*ready)->waiter_;
  waits_.erase(ready);
  waiter.resume();
  return true;
}

void Loop::sleep() {
  constexpr std::int64_t longestSleepMs = 60'000;
  std::vector<pollfd> watched;
  TimePoint deadline = after(longestSleepMs);
  for (const Wait* wait : waits_) {
    watched.push_back({wait->descriptor_, POLLIN, 0});
    deadline = std::min(deadline, wait->deadline_);
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  ::poll(watched.data(), watched.size(), std::max(0, static_cast<int>(left)));
  auto result = watched.begin();
  for (Wait* wait : waits_) wait->readable_ = (result++)->revents != 0;
}

void Loop::run() {
  while (!stopped_) {
    if (resumeOne()) continue;
    spawned_.remove_if([](Async<>& work) {
      if (work.await_ready()) work.await_resume();
      return work.await_ready();
    });
    sleep();
  }
  waits_.clear();
  spawned_.clear();
}

}  // namespace jevbridge::mcp
