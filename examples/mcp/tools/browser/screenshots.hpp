#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <deque>
#include <filesystem>
#include <string>

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/data/random.hpp>

namespace jevbridge::mcp {

/// The latest screenshots, as files that only the user can read and that end with the server.
class Screenshots {
 public:
  Screenshots() = default;
  Screenshots(const Screenshots&) = delete;
  Screenshots& operator=(const Screenshots&) = delete;
  ~Screenshots() { keepOnly(0); }

  std::string save(const std::filesystem::path& workspace, std::string_view encoded) {
    const std::string image = core::fromBase64(encoded);
    std::filesystem::create_directories(workspace / "screenshots");
    std::string path = workspace / "screenshots" / ("page-" + core::randomHex(24) + ".png");
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const bool written = ::write(file, image.data(), image.size()) == std::ssize(image);
    ::close(file);
    paths_.push_back(path);
    keepOnly(mostKept);
    if (!written) throw core::environmentError("The screenshot could not be written to " + path);
    return path;
  }

 private:
  static constexpr std::size_t mostKept = 50;

  void keepOnly(std::size_t count) {
    for (; paths_.size() > count; paths_.pop_front()) ::unlink(paths_.front().c_str());
  }

  std::deque<std::string> paths_;
};

}  // namespace jevbridge::mcp
