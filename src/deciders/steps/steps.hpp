#pragma once

// The rung that follows a goal written as steps, with no model.

#include <memory>
#include <string>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

struct WrittenGoal {
  /// Null unless the goal is wholly steps.
  std::unique_ptr<Decider> decider;
  /// Otherwise the first clause that is not a step, and why.
  std::string obstacle;
  bool endsInExpect = false;
  /// Literal text meant for a password or card field, in steps or in prose.
  std::vector<std::string> secretTexts;
  /// The goal with every typed literal masked.
  std::string outline;
};

WrittenGoal readGoal(const std::string& goal, const core::Inputs& inputs);

}  // namespace jevbridge::deciders
