#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include <jevbridge/core/task/task.hpp>

#include "async/descriptor.hpp"
#include "async/scope.hpp"

namespace jevbridge::browser {

/// A child in a process group of its own, which is killed and reaped with this object.
class Process {
 public:
  /// The child gets `channel` as its descriptors 3 and 4, and writes its output to `log`.
  Process(std::vector<std::string> command, const core::Strings& environment,
          const Descriptor& channel, const std::filesystem::path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Asks it to exit.
  void interrupt() const;
  /// Lets it exit by itself until `grace`, then kills its group and reaps it.
  Async<> end(Scope& scope, TimePoint grace);

 private:
  bool exited() const;

  pid_t id_ = 0;
};

}  // namespace jevbridge::browser
