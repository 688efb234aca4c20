#pragma once

#include <deque>
#include <filesystem>
#include <string>

namespace jevbridge::mcp {

std::string fromBase64(std::string_view text);

/// Gives the path of a new file in `folder` that only the user can read.
std::string saveFile(const std::filesystem::path& folder, std::string_view extension,
                     std::string_view bytes);

/// The latest of some files; they end with the server.
class PassingFiles {
 public:
  PassingFiles() = default;
  PassingFiles(const PassingFiles&) = delete;
  PassingFiles& operator=(const PassingFiles&) = delete;
  ~PassingFiles() { keepOnly(0); }

  std::string add(std::string path);

 private:
  void keepOnly(std::size_t count);

  std::deque<std::string> paths_;
};

}  // namespace jevbridge::mcp
