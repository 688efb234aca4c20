#pragma once

// What to write in place of a step that could not be done.

#include <string>
#include <string_view>
#include <vector>

#include "deciders/steps/failure.hpp"

namespace jevbridge::deciders {

struct Advice {
  /// What the page has in the target's place.
  std::string instead;
  std::vector<Rewording> rewordings;
};

/// For a target that `page` lacks. It only reads the page.
Async<Advice> adviceOnMiss(Hand hand, core::ObservationPtr page, core::Target target,
                           core::Use use);

/// For a list that is missing: the only one that offers `option`, unless it is another record's.
std::vector<Rewording> listsOffering(const core::Observation& page, const core::Target& list,
                                     std::string_view option);

/// The step that is likeliest to take away what lies over the page.
std::string wayOutOf(const core::Observation& page);

}  // namespace jevbridge::deciders
