#include "browser/launch/process.hpp"

#include <sys/wait.h>

#include <csignal>

#include "os/spawn.hpp"

namespace jevbridge::browser {

Process::Process(std::vector<std::string> command, const core::Strings& environment,
                 const Descriptor& channel, const std::filesystem::path& log)
    : id_(os::startProgram(std::move(command), environment, channel, log)) {}

Process::~Process() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

/// Leaves the child unreaped, so that its id cannot pass to another process before the kill.
bool Process::exited() const {
  siginfo_t child{};
  return waitid(P_PID, id_, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid != 0;
}

void Process::interrupt() const {
  if (id_ != 0) kill(id_, SIGTERM);
}

Async<> Process::end(Scope& scope, TimePoint grace) {
  // Polled, because a library may not handle SIGCHLD.
  while (id_ != 0 && !exited() && Clock::now() < grace) co_await scope.sleepUntil(after(5));
  if (id_ != 0) kill(-id_, SIGKILL);
  while (id_ != 0 && !exited()) co_await scope.sleepUntil(after(1));
  if (id_ != 0) waitpid(std::exchange(id_, 0), nullptr, WNOHANG);
}

}  // namespace jevbridge::browser
