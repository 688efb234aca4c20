#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "common/plumbing.hpp"

namespace jevbridge::app {

/// A JUnit XML file. Its totals come first, so the cases wait in a temporary file.
class JUnit {
 public:
  /// Fails now if `path` cannot be written.
  JUnit(std::string path, std::string suite);

  void add(const json::object& outcome);
  void write(double seconds);

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::string path_;
  std::string suite_;
  File file_;
  File cases_{std::tmpfile(), std::fclose};
  int tests_ = 0;
  int failures_ = 0;
  int errors_ = 0;
};

}  // namespace jevbridge::app
