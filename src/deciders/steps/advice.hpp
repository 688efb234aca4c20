#pragma once

// What to write in place of a step that could not be done.

#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/failure.hpp"

namespace jevbridge::deciders {

struct Advice {
  /// What the page has in the target's place.
  std::string instead;
  std::vector<Rewording> rewordings;
  /// The menu, tab or section that the first of them opens, if a click on that only reveals.
  std::string opener;
};

/// The one closed menu of the target's row, or of the page.
const core::Control* menuInPlace(const core::Observation& page, const core::Target& target);

/// For a target that `page` lacks. It only reads the page.
Async<Advice> adviceOnMiss(Hand hand, core::ObservationPtr page, core::Target target,
                           core::Use use);

/// For a list that is missing: the only one that offers `option`, unless it is another record's.
std::vector<Rewording> listsOffering(const core::Observation& page, const core::Target& list,
                                     std::string_view option);

/// For an `expect` or `wait for` that failed, though the page has changed since `before`: other
/// evidence of the same result, and never of another or of a refusal.
Advice adviceOnEvidence(Driver& driver, const core::Step& step, const core::Observation& before);

/// The step that is likeliest to take away what lies over the page.
std::string wayOutOf(const core::Observation& page);

}  // namespace jevbridge::deciders
