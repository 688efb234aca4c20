#pragma once

#include <jevbridge/core/resolve/target.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// The controls that `target` names among those that open and close.
std::vector<core::Control> foldersNamed(const core::Observation& page, const core::Target& target);

/// Opens or closes the branch, section or list that `label` is or names, unless it is so already.
Async<Attempt> setExpanded(Hand hand, core::Control label, bool wanted);

}  // namespace jevbridge::deciders
