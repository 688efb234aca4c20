#pragma once

// Errands that a form carries out.

#include "deciders/plain/plan.hpp"

namespace jevbridge::deciders::plain {

/// Tries each form by itself, since values that are sent together must lie in one.
Plan planForms(const Scene& scene, const Errand& errand, const std::string& copied);

/// The button that sends the form of `field`; null if there is none, or it does something else.
const Control* submitterFor(const Scene& scene, const Errand& errand, const Control& field);

/// The buttons that speak of saving, and may be for what `field` holds.
Controls saversOf(const Scene& scene, const Control& field);
/// Whether it says that it saves, and nothing that the errand does not.
bool onlySaves(const Control& button, const Errand& errand);
/// Whether it may do no more than put a value into the form around it.
bool onlyAdds(const Control& button);

}  // namespace jevbridge::deciders::plain
