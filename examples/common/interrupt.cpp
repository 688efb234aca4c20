#include "common/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "common/plumbing.hpp"

namespace jevbridge::app {
namespace {

// Wrappers such as `timeout` deliver one signal twice, which is no sign of impatience.
constexpr std::int64_t insistAfterMs = 1000;

std::array<int, 2> wakePipe{-1, -1};
std::atomic<std::int64_t> firstSignalMs{0};

void onSignal(int signal) {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t nowMs = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (firstSignalMs.compare_exchange_strong(first, nowMs)) {
    [[maybe_unused]] const auto written = ::write(wakePipe[1], "!", 1);
  } else if (nowMs - first > insistAfterMs) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

int interruptDescriptor() {
  if (wakePipe[0] >= 0) return wakePipe[0];
  if (::pipe(wakePipe.data()) != 0) throw environmentError("too many files are open");
  for (const int end : wakePipe) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, onSignal) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
  }
  return wakePipe[0];
}

bool interrupted() {
  return firstSignalMs != 0;
}

}  // namespace jevbridge::app
