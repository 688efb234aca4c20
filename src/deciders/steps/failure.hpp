#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include <jevbridge/core/resolve/rank.hpp>
#include <jevbridge/core/resolve/target.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// A target that would work, and what it is good for if not for the step in hand.
struct Rewording {
  core::Target target;
  std::optional<core::Use> use;
  /// A step that has to come first, such as the one that opens a menu.
  std::string before;
  /// Other steps altogether, in place of all the above.
  std::string steps;
};

/// Ends the step in hand. The decider turns it into a verdict that names the step.
struct StepFailure : std::exception {
  StepFailure(core::Status endsAs, std::string why, bool mayYield = true)
      : status(endsAs), reason(std::move(why)), yields(mayYield) {}

  const char* what() const noexcept override { return reason.c_str(); }

  core::Status status;
  std::string reason;
  /// Nothing that must not be repeated has happened, so a model may take the step over.
  bool yields;
  std::vector<core::Mention> candidates;
  std::optional<core::Mention> field;
  std::vector<Rewording> rewordings;
};

StepFailure tieOf(const std::string& name, std::vector<core::Mention> candidates);
StepFailure failureOf(const Attempt& attempt);
StepFailure unansweredDialog(const core::Dialog& dialog);

/// Throws unless `result` is done.
void require(const ActResult& result);

}  // namespace jevbridge::deciders
