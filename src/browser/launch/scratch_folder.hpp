#pragma once

#include <filesystem>

#include "async/descriptor.hpp"

namespace jevbridge::browser {

/// An owner-only temporary folder, locked while in use and removed with this object.
/// Making one also removes those that a killed host left in `parent`.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace jevbridge::browser
