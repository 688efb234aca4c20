#include "run/private_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <jevbridge/core/data/json.hpp>

#include "async/writing.hpp"

#include "os/system.hpp"

namespace jevbridge::run {

PrivateFile::PrivateFile(std::filesystem::path path) : path_(std::move(path)) {
  std::filesystem::path folder;
  for (const auto& part : path_.parent_path()) mkdir((folder /= part).c_str(), 0700);
  file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600));
  if (!file_) fail();
}

void PrivateFile::append(std::string_view bytes) {
  if (!writeWhole(file_, bytes)) {
    const int cause = errno;
    // Or else the next record would be joined to half of this one, and lost with it.
    if (ftruncate(file_.get(), size_) == 0) errno = cause;
    fail();
  }
  size_ += std::ssize(bytes);
}

void PrivateFile::flushToDisk() {
  if (!os::flushToDisk(file_.get())) fail();
}

void PrivateFile::fail() const {
  throw core::environmentError(
      fmt::format("Cannot write {}: {}. Free some room there, or choose another workspace.",
                  path_.string(), systemMessage()));
}

}  // namespace jevbridge::run
