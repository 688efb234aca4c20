#include "os/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>

#include <csignal>

#include <jevbridge/core/data/error.hpp>

namespace jevbridge::os {

namespace {

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (auto& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The host's descriptors must not leak into a child that outlives their closing. Gives the flags
/// that go with the actions.
short closeOthers([[maybe_unused]] posix_spawn_file_actions_t& actions) {
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
  // One by one, since glibc has a call for all of them only from 2.34 on.
  std::error_code failure;
  for (std::filesystem::directory_iterator each("/dev/fd", failure), end; each != end;
       each.increment(failure)) {
    const int number = std::stoi(each->path().filename());
    if (number > 4) posix_spawn_file_actions_addclose(&actions, number);
  }
  return 0;
#endif
}

}  // namespace

pid_t startProgram(std::vector<std::string> command, const Environment& environment,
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
  const short closing = closeOthers(actions);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, closing | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                            POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int failure = posix_spawn(&id, command.front().c_str(), &actions, &attributes,
                                  pointersTo(command).data(), pointersTo(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw core::environmentError("Cannot start " + command.front() + ": " + systemMessage(failure) +
                                 ".");
  }
  return id;
}

}  // namespace jevbridge::os
