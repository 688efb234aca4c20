#pragma once

// Brings data back from a page, with no model.

#include <optional>
#include <string>

#include "deciders/steps/expecting.hpp"

namespace jevbridge::deciders {

/// Carries out a `read`, whose `{name}`s are filled in. What it finds is evidence, and is kept.
Async<> readData(Hand hand, core::Step step, Earlier earlier);

/// The one value that the page gives for `label` now; none if it gives none. Throws on several.
Async<std::optional<std::string>> valueLabelled(Hand hand, core::Target label);

/// Every value that it gives for `label` now, down a column or beside each such label.
Async<json::array> valuesLabelled(Hand hand, core::Target label);

}  // namespace jevbridge::deciders
