#include "os/system.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/utsname.h>

#include <fstream>

#include <jevbridge/core/data/error.hpp>

#ifdef __APPLE__
#include <crt_externs.h>
#include <sys/sysctl.h>
#endif

namespace jevbridge::os {

Environment processEnvironment() {
#ifdef __APPLE__
  char** const environ = *_NSGetEnviron();  // Only a program may link to the variable itself.
#endif
  Environment variables;
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view text = *entry;
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::string variable(const Environment& environment, const std::string& name,
                     const std::string& absent) {
  const auto found = environment.find(name);
  return found == environment.end() || found->second.empty() ? absent : found->second;
}

std::string platform() {
  utsname system{};
  uname(&system);
  std::string name = std::string(system.sysname) + "-" + system.machine;
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

std::string bootId() {
  std::string id;
#ifdef __APPLE__
  std::array<char, 64> text{};
  std::size_t size = text.size() - 1;
  if (sysctlbyname("kern.bootsessionuuid", text.data(), &size, nullptr, 0) == 0) id = text.data();
#else
  std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
#endif
  return id;
}

std::pair<Descriptor, Descriptor> socketPair(const std::string& purpose) {
  int type = SOCK_STREAM;
#ifdef SOCK_CLOEXEC
  type |= SOCK_CLOEXEC;  // Another thread may start a program before the flag is set below.
#endif
  int ends[2];
  if (socketpair(AF_UNIX, type, 0, ends) != 0) {
    throw core::environmentError("Cannot make a socket for " + purpose + ": " + systemMessage());
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool flushToDisk(int file) {
#ifdef F_FULLFSYNC
  // There, fsync leaves the data in the drive's own cache. Not every file system can do better.
  if (fcntl(file, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(file) == 0;
}

}  // namespace jevbridge::os
