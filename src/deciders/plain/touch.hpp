#pragma once

// Operating a control that a plan names.

#include "deciders/plain/scene.hpp"
#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders::plain {

/// Puts a value into its control, which the page may have drawn anew since `seen`.
Async<ActResult> enter(Hand hand, Control seen, core::Input input);
/// Clicks the one suggestion for `text` that has come since `before`, if there is one.
Async<> takeSuggestion(Hand hand, core::ObservationPtr before, std::string text);
/// Clicks, and first closes what an entry has left open over the control.
Async<ActResult> press(Hand hand, Control seen);

}  // namespace jevbridge::deciders::plain
