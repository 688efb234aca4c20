#pragma once

#include <string>

#include <jevbridge/core/data/json.hpp>

#include "batch/lines.hpp"

namespace jevbridge::app {

/// A JUnit XML file. Its totals come first, so the cases wait in a temporary file.
class JUnit {
 public:
  /// Fails now if `path` cannot be written.
  JUnit(std::string path, std::string suite);

  /// An outcome with its `line`.
  void add(const json::object& outcome);
  void write(double seconds);

 private:
  std::string path_;
  std::string suite_;
  File file_;
  File cases_{std::tmpfile(), std::fclose};
  int tests_ = 0;
  int failures_ = 0;
  int errors_ = 0;
};

}  // namespace jevbridge::app
