#pragma once

// Targets that are given by a CSS selector or a position, and so by no name.

#include <jevbridge/core/check/condition.hpp>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {

/// Throws `StepFailure` for a selector that is none.
Async<Found> findPinpointed(Hand hand, Query query);

/// Why a step cannot take the `found` that its selector picks.
StepFailure pickedSeveral(const core::Target& target, const std::vector<core::Control>& found);

Async<core::Sighting> sightPinpointed(Hand hand, core::ObservationPtr page,
                                      core::Condition condition);

}  // namespace jevbridge::deciders
