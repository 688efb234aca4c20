#include "run/job.hpp"

#include <fcntl.h>
#include <sys/socket.h>

#include <boost/asio/post.hpp>
#include <boost/describe/enum_to_string.hpp>

#include "os/system.hpp"

namespace jevbridge::run {

namespace {

constexpr std::size_t maxUnreadEvents = 4096;

}  // namespace

Failure Failure::of(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const core::Error& error) {
    return {boost::describe::enum_to_string(error.kind(), ""), core::wellFormed(error.what())};
  } catch (const core::Stop& stop) {
    const char* kind = stop.status() == core::Status::timeout     ? "timeout"
                       : stop.status() == core::Status::cancelled ? "cancelled"
                                                                  : "runtime";
    return {kind, core::wellFormed(stop.what())};
  } catch (const std::exception& other) {
    return {"runtime", core::wellFormed(other.what())};
  } catch (...) {
    return {"runtime", "An unknown failure."};
  }
}

template <class Ready>
void Job::waitFor(std::unique_lock<std::mutex>& lock, int timeoutMs, Ready ready) {
  if (timeoutMs < 0) {
    changed_.wait(lock, ready);
  } else {
    changed_.wait_for(lock, Milliseconds(timeoutMs), ready);
  }
}

std::optional<std::string> Job::nextEvent(int timeoutMs) {
  std::unique_lock lock(mutex_);
  waitFor(lock, timeoutMs, [&] { return finished_ || !events_.empty(); });
  if (!events_.empty()) {
    std::string text = std::move(events_.front().text);
    events_.pop_front();
    announce();
    return text;
  }
  if (!finished_ || std::exchange(finishRead_, true)) return std::nullopt;
  collect();
  if (!failure_) return R"({"type":"finished","result":)" + result_ + "}";
  const Failure failure = Failure::of(failure_);
  const json::object error{{"kind", failure.kind}, {"message", failure.message}};
  return core::jsonText(json::object{{"type", "finished"}, {"error", error}});
}

std::optional<std::string> Job::wait(int timeoutMs) {
  std::unique_lock lock(mutex_);
  waitFor(lock, timeoutMs, [&] { return finished_; });
  if (!finished_) return std::nullopt;
  collect();
  if (failure_) std::rethrow_exception(failure_);
  return result_;
}

int Job::descriptor() {
  const std::lock_guard lock(mutex_);
  if (!readable_) {
    std::tie(readable_, bell_) = os::socketPair("events");
    for (const int end : {readable_.get(), bell_.get()}) fcntl(end, F_SETFL, O_NONBLOCK);
    announce();
  }
  return readable_.get();
}

void Job::approve(const std::string& approvalId, bool approved) {
  const std::lock_guard lock(mutex_);
  if (openQuestion_.empty() || approvalId != openQuestion_) {
    throw core::usageError("No approval with that id is waiting; it may be answered or expired.");
  }
  openQuestion_.clear();
  answer_ = approved;
  boost::asio::post(scope_.executor(), [self = shared_from_this()] { self->answered_.notify(); });
}

void Job::cancel() {
  const std::lock_guard lock(mutex_);
  cancelled_ = true;
  last_ = nullptr;
  // The engine, and so the executor, outlives every job that has not finished.
  if (finished_) return;
  openQuestion_.clear();
  boost::asio::post(scope_.executor(), [self = shared_from_this()] { self->scope_.cancel(); });
}

void Job::emit(std::string_view type, const json::object& details) {
  std::string text = fmt::format(R"({{"type":"{}")", type);
  core::appendMembers(text, details);
  const std::lock_guard lock(mutex_);
  if (events_.size() >= maxUnreadEvents) {
    const auto oldest = std::ranges::find_if(events_, &Event::droppable);
    if (oldest != events_.end()) events_.erase(oldest);
  }
  events_.push_back({std::move(text += '}'), type != "approval" && type != "outcome"});
  announce();
}

Async<std::optional<bool>> Job::ask(std::string approvalId, json::object approval,
                                    TimePoint until) {
  {
    const std::lock_guard lock(mutex_);
    openQuestion_ = std::move(approvalId);
  }
  emit("approval", {{"approval", approval}});
  const auto unanswered = [this] {
    const std::lock_guard lock(mutex_);
    return !answer_;
  };
  try {
    while (unanswered() && Clock::now() < until) co_await scope_.wait(answered_, until);
  } catch (const core::Stop&) {
    closeQuestion();
    throw;
  }
  co_return closeQuestion();
}

std::optional<bool> Job::closeQuestion() {
  const std::lock_guard lock(mutex_);
  openQuestion_.clear();
  return std::exchange(answer_, std::nullopt);
}

void Job::finish(std::string result, std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  result_ = std::move(result);
  failure_ = std::move(failure);
  finished_ = true;
  announce();
}

void Job::whenCollected(std::function<void()> last) {
  const std::lock_guard lock(mutex_);
  if (!cancelled_) last_ = std::move(last);
}

void Job::collect() {
  try {
    if (last_) std::exchange(last_, nullptr)();
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

void Job::announce() {
  changed_.notify_all();
  const bool ready = finished_ || !events_.empty();
  if (!readable_ || ready == rung_) return;
  char byte = 0;
  const auto moved =
      ready ? send(bell_.get(), &byte, 1, MSG_NOSIGNAL) : recv(readable_.get(), &byte, 1, 0);
  if (moved == 1) rung_ = ready;
}

}  // namespace jevbridge::run
