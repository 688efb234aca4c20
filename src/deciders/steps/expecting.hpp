#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

inline bool isAboutAbsence(core::Verb verb) {
  using core::Verb;
  return verb == Verb::expectNoText || verb == Verb::waitUntilGone;
}

/// Waits for what an `expect` or `wait for` step describes, and says what was seen.
/// The step's `{name}`s are filled in, those of `secrets` with the mask that the page shows too.
/// If the last step has moved to another tab, what the old one showed before it does not count.
Async<core::Check> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    core::ObservationPtr beforeLastStep);

/// Whether such a step would have passed on an earlier look, if there is one.
Async<bool> heldOn(Hand hand, core::ObservationPtr earlier, core::Step step,
                   std::vector<std::string> secrets);

}  // namespace jevbridge::deciders
