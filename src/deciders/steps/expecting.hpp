#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// The page before the last step that acted, if one has.
struct Earlier {
  core::ObservationPtr page;
  /// No check has followed that step yet.
  bool unchecked = false;
};

/// Waits for what an `expect` or `wait for` step describes, and says what was seen.
/// The step's `{name}`s are filled in, those of `secrets` with the mask that the page shows too.
/// If the last step has moved to another tab, what the old one showed before it does not count.
Async<Expectation> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    Earlier earlier);

}  // namespace jevbridge::deciders
