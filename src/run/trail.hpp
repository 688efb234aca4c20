#pragma once

#include <deque>
#include <string>
#include <vector>

#include "run/run.hpp"

namespace jevbridge::run {

/// What a run's actions were seen to do, for the model that verifies it. It holds no decider's
/// claim, and no value but those read back from the page.
class Trail {
 public:
  explicit Trail(Run& run) : run_(run) {}

  /// The latest action was made on `before`.
  void acted(core::ObservationPtr before);
  /// A line for each of the latest actions, without secrets. Empty unless the site has answered one
  /// of them, since actions alone only make a model assume success.
  std::vector<std::string> lines() const;

 private:
  struct Footstep {
    int step = 0;
    core::ObservationPtr before;
  };

  Run& run_;
  std::deque<Footstep> footsteps_;
  bool isCut_ = false;
};

}  // namespace jevbridge::run
