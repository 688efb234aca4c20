#pragma once

#include <string>
#include <vector>

#include "common/flags.hpp"
#include "common/plumbing.hpp"

namespace jevbridge::app {

/// The files that `--csv [NAME=]FILE` asks for.
class CsvFiles {
 public:
  /// Fails now for a file that could not be written, or that is one of `inputs`.
  CsvFiles(const Words& given, const Words& inputs);

  /// Writes each list or table of an outcome's `data` that was asked for.
  void write(const json::value& data) const;

 private:
  /// By file; the name is empty for the only list that there is.
  std::map<std::string, std::string> names_;
};

}  // namespace jevbridge::app
