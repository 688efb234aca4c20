#include "run/log_expiry.hpp"

#include <fstream>
#include <map>
#include <vector>

#include <jevbridge/core/text/words.hpp>

#include "async/scope.hpp"
#include "browser/launch/files.hpp"

namespace jevbridge::run {

namespace {

namespace fs = std::filesystem;

/// However old they are, so that someone who runs a task now and then loses nothing.
constexpr std::size_t routineLogsKept = 1000;
/// More than a run adds, and too few to delay it.
constexpr std::size_t mostRemovedPerRun = 32;

std::vector<fs::path> firstEntriesOf(const fs::path& folder, std::size_t most) {
  std::vector<fs::path> entries;
  std::error_code failure;
  for (fs::directory_iterator each(folder, failure), end; each != end && entries.size() < most;
       each.increment(failure)) {
    entries.push_back(each->path());
  }
  return entries;
}

/// The markers that are due, oldest first, as far as enough others remain.
std::vector<fs::path> dueMarkers(const fs::path& calendar, std::int64_t today) {
  std::map<std::int64_t, fs::path> days;
  for (const fs::path& folder : firstEntriesOf(calendar, SIZE_MAX)) {
    if (const auto day = core::numberOf<std::int64_t>(folder.filename().native())) {
      days[*day] = folder;
    }
  }
  std::vector<fs::path> markers;
  std::size_t due = 0;
  for (const auto& [day, folder] : days) {
    const std::size_t wanted = routineLogsKept + mostRemovedPerRun - markers.size();
    if (wanted == 0 || (day >= today && due == 0)) break;
    const auto listed = firstEntriesOf(folder, wanted);
    markers.insert(markers.end(), listed.begin(), listed.end());
    if (day >= today) continue;
    due = markers.size();
    if (listed.empty()) rmdir(folder.c_str());
  }
  markers.resize(std::min(due, std::max(markers.size(), routineLogsKept) - routineLogsKept));
  return markers;
}

void removeLog(const fs::path& log, const fs::path& marker, const fs::path& laterDay) {
  std::error_code failure;
  // A log that was changed or replaced since it ended has become the user's.
  const bool asWeLeftIt = fs::is_regular_file(fs::symlink_status(log, failure)) &&
                          fs::last_write_time(log, failure) <= fs::last_write_time(marker, failure);
  if (asWeLeftIt && fs::hard_link_count(log, failure) > 1) {
    // A second name is how an unfinished batch holds on to a log.
    return fs::rename(marker, laterDay / marker.filename(), failure);
  }
  if (asWeLeftIt) fs::remove(log, failure);
  fs::remove(marker, failure);
}

}  // namespace

fs::path logPath(const fs::path& workspace, const std::string& runId) {
  return workspace / ("audit-" + runId + ".jsonl");
}

void expireLog(const fs::path& workspace, const std::string& runId, int days) {
  constexpr std::int64_t dayMs = 86'400'000;
  const std::int64_t today = epochMilliseconds() / dayMs;
  const fs::path calendar = workspace / ".expiring";
  const fs::path lastDay = calendar / std::to_string(today + days);
  browser::makePrivateFolder(lastDay);
  std::ofstream(lastDay / runId).close();
  for (const fs::path& marker : dueMarkers(calendar, today)) {
    removeLog(logPath(workspace, marker.filename()), marker, lastDay);
  }
}

}  // namespace jevbridge::run
