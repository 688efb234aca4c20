#pragma once

#include <jevbridge/core/steps.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// Waits for what an `expect` or `wait for` step describes, and says what was seen.
/// The step's `{name}`s are filled in.
Async<core::Check> awaitExpectation(Hand hand, core::Step step);

}  // namespace jevbridge::deciders
