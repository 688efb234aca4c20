#pragma once

// Text that the goal puts in quotation marks is the caller's own, so it may be typed or aimed at.

#include <string_view>
#include <vector>

#include "deciders/jev/scene.hpp"

namespace jevbridge::deciders::jev {

/// Adds each quoted text as an input without a name, unless it is an input already.
void addQuotes(core::Inputs& inputs, std::string_view goal);

/// The quoted texts that are on the page without being controls, where the goal may have to drop
/// something on them, hover over them, or double-click or right-click them.
Async<std::vector<core::Control>> quotedTargets(const Scene& scene);

}  // namespace jevbridge::deciders::jev
