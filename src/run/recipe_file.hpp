#pragma once

#include <memory>
#include <optional>
#include <string>

#include "deciders/steps/recorder.hpp"
#include "run/run_driver.hpp"

namespace jevbridge::run {

/// A task's recipe: read before the run, and written after it is verified.
class RecipeFile {
 public:
  /// Has `driver` record the run. Throws a usage error if the file is there but is no recipe for
  /// this goal and site.
  RecipeFile(Run& run, RunDriver& driver, bool goalIsSteps);
  RecipeFile(const RecipeFile&) = delete;
  RecipeFile& operator=(const RecipeFile&) = delete;
  ~RecipeFile() { driver_.recording = nullptr; }

  /// Null if there is nothing to replay yet.
  std::unique_ptr<deciders::Decider> replayer() const;
  /// The run stands whether or not this works, so a failure becomes a note.
  void save();

 private:
  std::optional<core::Recipe> read() const;

  Run& run_;
  RunDriver& driver_;
  bool goalIsSteps_;
  /// The inputs without those that the run has read.
  core::Inputs given_;
  std::string site_;
  std::optional<core::Recipe> recipe_;
  deciders::Recorder recorder_;
};

}  // namespace jevbridge::run
