#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/steps.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

inline bool isAboutAbsence(core::Verb verb) {
  using core::Verb;
  return verb == Verb::expectNoText || verb == Verb::waitUntilGone;
}

/// Waits for what an `expect` or `wait for` step describes, and says what was seen.
/// The step's `{name}`s are filled in, those of `secrets` with the mask that the page shows too.
Async<core::Check> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets);

}  // namespace jevbridge::deciders
