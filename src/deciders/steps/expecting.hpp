#pragma once

#include <set>
#include <string>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::core {
struct Condition;
struct Sighting;
}  // namespace jevbridge::core

namespace jevbridge::deciders {

/// The page before the last step that acted, if one has.
struct Earlier {
  core::ObservationPtr page;
  /// No check has followed that step yet.
  bool unchecked = false;
};

/// What `page` has of `condition`.
Async<core::Sighting> sightOn(Hand hand, core::ObservationPtr page, core::Condition condition);

/// Whether the text or control is there once the page has finished its work. With `orGone`, a
/// message that has come and gone since the last input counts too.
Async<bool> isShown(Hand hand, core::Target target, std::vector<std::string> secrets, bool orGone);

/// Waits for the request that an `expect` step names, or for the page to come to rest without it.
/// It counts only if it is not among those `counted` before, and is added to them.
Async<Expectation> expectRequest(Hand hand, core::Step step, std::set<std::string>& counted);

/// Waits for what an `expect` or `wait for` step describes, and says what was seen.
/// The step's `{name}`s are filled in, those of `secrets` with the mask that the page shows too.
/// If the last step has moved to another tab, what the old one showed before it does not count.
Async<Expectation> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    Earlier earlier);

}  // namespace jevbridge::deciders
