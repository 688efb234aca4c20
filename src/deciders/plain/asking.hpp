#pragma once

// A command may ask whether it is meant.

#include "deciders/plain/errands.hpp"
#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders::plain {

/// A command that has been pressed.
struct Pressed {
  core::Control control;
  core::ObservationPtr before;
  /// The actions of the session until then.
  std::size_t earlierActions = 0;
};

/// Says yes where the page asks about the errand and no more, and stops where it asks about more.
/// True if that took the number of the next step.
Async<bool> confirm(Hand hand, Errand errand, Pressed pressed);

}  // namespace jevbridge::deciders::plain
