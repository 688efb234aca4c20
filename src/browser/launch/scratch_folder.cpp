#include "browser/launch/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <fstream>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = "jevbridge-";
/// Written once the folder is locked, so a folder that is still being made is never swept.
constexpr std::string_view marker = ".scratch";
/// With less, Chromium crashes and cannot even log why.
constexpr std::uintmax_t leastRoomMiB = 8;

Descriptor locked(const fs::path& folder, int how) {
  Descriptor handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  const bool ours = handle && fstat(handle.get(), &status) == 0 && status.st_uid == geteuid();
  return ours && flock(handle.get(), how) == 0 ? std::move(handle) : Descriptor();
}

/// The marker goes last, so that a removal cut short is taken up again by a later sweep.
void removeFolder(const fs::path& folder) {
  std::error_code failure;
  // A dying child may still create a file while the folder is emptied.
  for (int attempt = 0; attempt < 20; ++attempt) {
    bool emptied = true;
    for (fs::directory_iterator each(folder, failure), end; each != end; each.increment(failure)) {
      if (each->path().filename() == marker) continue;
      fs::remove_all(each->path(), failure);
      emptied = false;
    }
    if (!emptied) continue;
    fs::remove_all(folder, failure);
    return;
  }
}

void sweep(const fs::path& parent) {
  std::error_code failure;
  for (fs::directory_iterator each(parent, failure), end; each != end; each.increment(failure)) {
    const fs::path& folder = each->path();
    if (!folder.filename().string().starts_with(prefix)) continue;
    if (!fs::exists(folder / marker, failure)) continue;
    if (const Descriptor lock = locked(folder, LOCK_EX | LOCK_NB)) removeFolder(folder);
  }
}

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
  sweep(parent);
  struct statvfs disk {};
  // Some file systems report no size at all.
  if (statvfs(parent.c_str(), &disk) == 0 && disk.f_blocks > 0 &&
      disk.f_bavail * disk.f_frsize < leastRoomMiB << 20) {
    throw core::environmentError(fmt::format(
        "The browser needs {} MiB in {}. Free some room there, or set TMPDIR to another folder.",
        leastRoomMiB, parent.string()));
  }
  std::string pattern = (parent / prefix).string() + "XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw core::environmentError(
        fmt::format("Cannot make a temporary folder in {}: {}.", parent.string(), systemMessage()));
  }
  path_ = pattern;
  lock_ = locked(path_, LOCK_EX);
  const std::ofstream mark(path_ / marker);
}

ScratchFolder::~ScratchFolder() {
  removeFolder(path_);
}

}  // namespace jevbridge::browser
