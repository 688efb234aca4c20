#pragma once

#include <optional>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {

/// The icon whose tooltip is the target's name, where only a script knows that tooltip. It points
/// at the few icons whose picture has a word of that name. Throws if several have that tooltip.
Async<std::optional<core::Control>> findByTooltip(Hand hand, core::ObservationPtr page,
                                                  core::Target target);

/// Moves the pointer over the words `near`, since a row may show its buttons only then.
Async<bool> pointAtRow(Hand hand, core::ObservationPtr page, std::string near);

}  // namespace jevbridge::deciders
