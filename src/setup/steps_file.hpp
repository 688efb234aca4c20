#pragma once

// A file of steps, read as the task that it stands for.

#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::setup {

struct Place {
  std::string file;
  /// From 1; 0 for the file as a whole.
  int line = 0;
};

/// Where a task's steps were written. Empty for a goal that came from no file.
struct StepsSource {
  /// The file itself, and then each step by its number.
  std::vector<Place> places;
  /// Why it cannot be run; then the first place is the one to blame.
  std::string fault;
};

/// Gives `task` the goal and the keys of its `stepsFile`, with each `use` replaced by its steps.
/// The task's own keys win. After a fault, `task` is as it was.
StepsSource readStepsFile(json::object& task);

}  // namespace jevbridge::setup
