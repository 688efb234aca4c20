#include "browser/launch/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

namespace jevbridge::browser {

namespace {

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (auto& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The host's descriptors must not leak into a child that outlives their closing.
void closeOtherDescriptors([[maybe_unused]] posix_spawn_file_actions_t& actions) {
#ifdef __GLIBC__
  posix_spawn_file_actions_addclosefrom_np(&actions, 5);
#endif
}

}  // namespace

std::pair<Descriptor, Descriptor> socketPair() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw core::environmentError("Cannot make a socket for the browser: " + systemMessage());
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Process::Process(std::vector<std::string> command, const core::Strings& environment,
                 const Descriptor& channel, const std::filesystem::path& log) {
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment) variables.push_back(name + "=" + value);
  const Descriptor clear(fcntl(channel.get(), F_DUPFD_CLOEXEC, 5));  // Clear of 0 to 4.

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  posix_spawn_file_actions_adddup2(&actions, 1, 2);
  posix_spawn_file_actions_adddup2(&actions, clear.get(), 3);
  posix_spawn_file_actions_adddup2(&actions, clear.get(), 4);
  closeOtherDescriptors(actions);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const int failure = posix_spawn(&id_, command.front().c_str(), &actions, &attributes,
                                  pointersTo(command).data(), pointersTo(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw core::environmentError(
        fmt::format("Cannot start {}: {}.", command.front(), systemMessage(failure)));
  }
}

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
