#pragma once

// Errands that a form carries out.

#include "deciders/plain/plan.hpp"

namespace jevbridge::deciders::plain {

/// Tries each form by itself, since values that are sent together must lie in one.
Plan planForms(const Scene& scene, const Errand& errand, const std::string& copied);

/// The button that sends the form of `field`; null if there is none, or it does something else.
const Control* submitterFor(const Scene& scene, const Errand& errand, const Control& field);

}  // namespace jevbridge::deciders::plain
