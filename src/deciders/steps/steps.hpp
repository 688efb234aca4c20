#pragma once

// The rung that follows a goal written as steps, with no model.

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

struct WrittenGoal {
  /// Null unless the goal is wholly steps.
  std::unique_ptr<Decider> decider;
  /// Otherwise the first clause that is not a step, and why.
  std::string obstacle;
  /// It is one line that checks nothing and leaves a name unquoted, so it may be meant as prose.
  bool mayBeProse = false;
  /// As "Turn off the newsletter" does, which means that the change is saved too.
  bool endsInSetting = false;
  /// Literal text meant for a password or card field, in steps or in prose.
  std::vector<std::string> secretTexts;
};

WrittenGoal readGoal(const std::string& goal);

/// A goal of steps with the literal texts masked that steps other than `stepsMade` would type.
std::string withoutUntypedTexts(const std::string& goal, const std::set<int>& stepsMade);

}  // namespace jevbridge::deciders
