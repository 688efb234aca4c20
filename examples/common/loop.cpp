#include "common/loop.hpp"

#include <fcntl.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace jevbridge::app {

void Loop::spawn(Async<> work) {
  asio::co_spawn(*io_, std::move(work), [](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  });
}

void Loop::run() {
  while (io_->run_one() > 0) {
    for (const auto& [timer, condition] : waits_) {
      if ((*condition)()) timer->cancel();
    }
  }
  io_.reset();
}

Async<> Loop::stopWhenReadable(int descriptor) {
  co_await readable(descriptor);
  stop();
}

Async<> Loop::until(const Condition& condition, TimePoint deadline) {
  asio::steady_timer timer(*io_, deadline);
  waits_.emplace(&timer, &condition);
  while (!condition() && Clock::now() < deadline) {
    co_await timer.async_wait(asio::as_tuple(asio::use_awaitable));
  }
  waits_.erase(&timer);
}

Async<> Loop::readable(int descriptor) {
  asio::posix::stream_descriptor copy(*io_, ::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  // Asio would leave it non-blocking, and a terminal's input shares that mode with its output.
  const int mode = ::fcntl(descriptor, F_GETFL);
  copy.native_non_blocking(true);
  ::fcntl(descriptor, F_SETFL, mode);
  // This fails at once for a plain file, which is always readable.
  co_await copy.async_wait(copy.wait_read, asio::as_tuple(asio::use_awaitable));
}

}  // namespace jevbridge::app
