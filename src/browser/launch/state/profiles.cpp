#include "browser/launch/state/profiles.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <array>

#include "browser/launch/executable.hpp"
#include "browser/launch/files.hpp"

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

/// Long enough for a holder that is closing.
constexpr std::int64_t patienceMs = 1000;

fs::path profilesFolder(const core::Settings& settings) {
  return dataFolderFor(findBrowser(settings), settings.environment) / "profiles";
}

/// A profile keeps its sign-ins, but not the last run's tabs, which would load again.
void tidy(const fs::path& folder) {
  std::error_code absent;
  for (fs::directory_iterator each(folder / "Default", absent), end; each != end;
       each.increment(absent)) {
    if (each->path().filename().string().starts_with("Sessions")) fs::remove_all(*each, absent);
  }
  // Chromium's own lock names a host, and it never breaks one that another container left.
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const fs::path lock = folder / "SingletonLock";
  if (!fs::read_symlink(lock, absent).string().starts_with(host.data())) fs::remove(lock, absent);
}

}  // namespace

std::vector<std::string> Profiles::list(const core::Settings& settings) {
  std::vector<std::string> names;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(profilesFolder(settings), none)) {
    if (entry.is_directory(none)) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

fs::path Profiles::folderOf(const std::string& name, const core::Settings& settings) {
  return profilesFolder(settings) / name;
}

Async<std::shared_ptr<HeldProfile>> Profiles::hold(Scope& scope, const core::Task& task,
                                                   const core::Settings& settings) {
  const bool named = !task.profile.empty();
  const auto profile = std::make_shared<HeldProfile>();
  profile->folder =
      named ? folderOf(task.profile, settings) : fs::path(settings.browser.profileDir);
  profile->briefly = !task.goal.empty() && !task.keepSession;
  const std::string name = named ? task.profile : settings.browser.profileDir;
  makePrivateFolder(profile->folder);
  profile->lock = Descriptor(open(profile->folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!profile->lock) {
    throw core::environmentError(
        fmt::format("Cannot open the profile {}: {}.", profile->folder.string(), systemMessage()));
  }
  for (TimePoint until = after(patienceMs); flock(profile->lock.get(), LOCK_EX | LOCK_NB) != 0;) {
    const auto& holder = held_[profile->folder];
    if (!holder.expired() && holder.lock()->briefly) until = after(patienceMs);
    if (Clock::now() >= until) {
      throw core::environmentError(fmt::format(
          "The profile \"{}\" is in use by {}. Close that, or use storageState for parallel work.",
          name, holder.expired() ? "another process" : "an open session"));
    }
    co_await scope.sleepUntil(after(20));
  }
  held_[profile->folder] = profile;
  if (named) tidy(profile->folder);
  co_return profile;
}

}  // namespace jevbridge::browser
