#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/flags.hpp"

#include "common/plumbing.hpp"

namespace jevbridge::app {

/// All of a file's bytes; none if it does not exist.
std::optional<std::string> contentOf(const std::filesystem::path& path);

/// Replaces a file at once, through any link and with its permissions.
void replaceFile(const std::filesystem::path& path, const std::string& text);

/// Whatever is done to the user's files: told, and in a dry run only told.
class Changes {
 public:
  explicit Changes(bool dryRun) : dryRun(dryRun) {}

  const bool dryRun;
  /// `action` and `detail` for each.
  json::array log;

  void tell(std::string_view action, const std::string& detail);
  /// Copies the file, if there is one, to a new name beside it.
  void backUp(const std::filesystem::path& path);
  void write(const std::filesystem::path& path, const std::string& text);
  void remove(const std::filesystem::path& path);
  /// Whether it succeeded.
  bool run(const std::filesystem::path& program, const Words& arguments);
};

}  // namespace jevbridge::app
