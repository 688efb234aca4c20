#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "os/system.hpp"

namespace jevbridge::os {

/// Starts a program in a process group of its own. It gets `channel` as its descriptors 3 and 4,
/// writes its output to `log`, and inherits no other descriptor and no signal's handling.
pid_t startProgram(std::vector<std::string> command, const Environment& environment,
                   const Descriptor& channel, const std::filesystem::path& log);

}  // namespace jevbridge::os
