#include "async/scope.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace jevbridge {

namespace asio = boost::asio;

struct Signal::Sleeper {
  Sleeper(const IoExecutor& executor, TimePoint until) : timer(executor, until) {}
  asio::steady_timer timer;
  bool woken = false;
};

void Signal::add(const std::shared_ptr<Sleeper>& sleeper) {
  sleepers_.remove_if([](const auto& each) { return each.expired(); });
  sleepers_.push_back(sleeper);
}

void Signal::notify() noexcept {
  for (const auto& each : sleepers_) {
    if (const auto sleeper = each.lock()) {
      sleeper->woken = true;
      sleeper->timer.cancel();
    }
  }
  sleepers_.clear();
}

void Scope::setDeadline(TimePoint deadline) {
  deadline_ = deadline;
  interrupted_.notify();
}

void Scope::cancel() {
  cancelled_ = true;
  interrupted_.notify();
}

void Scope::check() const {
  if (cancelled_) throw core::Stop(core::Status::cancelled, "The caller cancelled the run.");
  if (Clock::now() >= deadline_) throw core::Stop(core::Status::timeout, "The time ran out.");
}

Async<bool> Scope::wait(Signal& signal, TimePoint until) {
  check();
  const auto sleeper = std::make_shared<Signal::Sleeper>(executor_, std::min(until, deadline_));
  signal.add(sleeper);
  interrupted_.add(sleeper);
  boost::system::error_code woken;
  co_await sleeper->timer.async_wait(asio::redirect_error(asio::use_awaitable, woken));
  check();
  // A signal that keeps firing must not carry a loop past its limit.
  co_return sleeper->woken&& Clock::now() < until;
}

Async<> Scope::sleepUntil(TimePoint until) {
  Signal silent;
  while (Clock::now() < until) co_await wait(silent, until);
}

void spawn(const IoExecutor& executor, Async<> work) {
  asio::co_spawn(executor, std::move(work), asio::detached);
}

}  // namespace jevbridge
