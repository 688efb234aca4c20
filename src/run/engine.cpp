#include "run/engine.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <csignal>
#include <set>
#include <thread>

#include "run/batch/batches.hpp"
#include "run/standby.hpp"

namespace jevbridge::run {

namespace {

/// The same failure, with the session's secrets taken out of its message.
std::exception_ptr redacted(const Run& run, const std::exception& failure) {
  const std::string message =
      run.session ? run.session->vault.redacted(failure.what()) : failure.what();
  if (const auto* stop = dynamic_cast<const core::Stop*>(&failure)) {
    return std::make_exception_ptr(core::Stop(stop->status(), message));
  }
  const auto* error = dynamic_cast<const core::Error*>(&failure);
  return std::make_exception_ptr(
      core::Error(error ? error->kind() : core::ErrorKind::runtime, message));
}

}  // namespace

class Engine::Loop {
 public:
  explicit Loop(const json::value& options) : settings(options) {
    services_.http = net::HttpClient::create(io_.get_executor(), settings.current().environment);
    // The thread inherits this mask, so the host's signals are never handled on it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const std::unique_ptr<sigset_t, void (*)(sigset_t*)> restore(
        &before, [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); });
    thread_ = std::thread([this] { serve(); });
  }

  ~Loop() {
    spawn(io_.get_executor(), shutDown());
    thread_.join();
  }

  std::shared_ptr<Job> start(Work work) {
    auto job = std::make_shared<Job>(io_.get_executor());
    spawn(io_.get_executor(), perform(job, std::move(work)));
    return job;
  }

  const setup::SettingsSource settings;
  batch::Batches batches{
      settings, [this](const json::value& task) { return start(readTaskWork(task, settings)); }};

 private:
  void serve() {
    const auto busy = boost::asio::make_work_guard(io_);
    while (!io_.stopped()) {
      try {
        io_.run();
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // One handler's failure must not end the host; whoever waited on it meets its deadline.
      }
    }
  }

  Async<> perform(std::shared_ptr<Job> job, Work work) {
    active_.insert(job.get());
    std::string result;
    std::exception_ptr failure;
    {
      Run run(services_, *job, std::move(work.task), std::move(work.settings));
      try {
        co_await standby_.end(patient_);
        result = core::jsonText(co_await work.perform(run));
      } catch (const std::exception& cause) {
        failure = redacted(run, cause);
      }
    }
    job->finish(std::move(result), std::move(failure));
    active_.erase(job.get());
    if (active_.empty() && services_.sessions.open().empty()) standby_.begin();
    jobEnded_.notify();
  }

  Async<> shutDown() {
    for (Job* job : active_) job->scope().cancel();
    while (!active_.empty()) co_await patient_.wait(jobEnded_);
    co_await standby_.abandon(patient_);
    try {
      co_await services_.sessions.closeAll();
      patient_.setDeadline(after(core::Settings{}.cleanupMs));
      co_await services_.browsers.close(patient_);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Destroying a browser kills it.
    }
    services_.http->close();
    io_.stop();
  }

  boost::asio::io_context io_{1};
  Services services_{Sessions(io_.get_executor())};
  Standby standby_{io_.get_executor(), services_.browsers};
  Scope patient_{io_.get_executor()};
  std::set<Job*> active_;
  Signal jobEnded_;
  std::thread thread_;
};

Engine::Engine(const json::value& options) : loop_(std::make_unique<Loop>(options)) {}

Engine::~Engine() = default;

std::shared_ptr<Job> Engine::runTask(const json::value& task) {
  return loop_->start(readTaskWork(task, loop_->settings));
}

std::shared_ptr<Job> Engine::request(std::string_view method, const json::value& params) {
  if (auto work = loop_->batches.read(method, params)) return loop_->start(std::move(*work));
  return loop_->start(readRequestWork(method, params, loop_->settings));
}

}  // namespace jevbridge::run
