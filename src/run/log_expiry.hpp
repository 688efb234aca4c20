#pragma once

// Routine audit logs are removed in time. Each has an empty marker, `.expiring/DAY/RUNID` in the
// workspace, where DAY counts from the epoch. So no log is ever read or guessed at, the process
// that wrote a log decides its fate, and several processes need no lock.

#include <filesystem>
#include <string>

namespace jevbridge::run {

std::filesystem::path logPath(const std::filesystem::path& workspace, const std::string& runId);

/// Lets a finished log go after `days`, and removes a few whose time has come. Where it fails,
/// logs stay.
void expireLog(const std::filesystem::path& workspace, const std::string& runId, int days);

}  // namespace jevbridge::run
