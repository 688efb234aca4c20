#pragma once

#include <filesystem>
#include <string_view>

#include "async/descriptor.hpp"

namespace jevbridge::run {

/// A new owner-only file for appending; missing folders are made owner-only too.
class PrivateFile {
 public:
  explicit PrivateFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  /// Once this returns, the bytes outlive the process. If it throws, none of them is left.
  void append(std::string_view bytes);
  /// Once this returns, they outlive the machine's power too.
  void flushToDisk();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  Descriptor file_;
  off_t size_ = 0;
};

}  // namespace jevbridge::run
