#pragma once

// Errands that one of the page's commands carries out.

#include "deciders/plain/plan.hpp"

namespace jevbridge::deciders::plain {

Plan planCommand(const Scene& scene, const Errand& errand);

/// The controls whose label is one of `verbs`, and says no more than `known` and their rows do.
Controls commandsFor(const Scene& scene, std::string_view verbs, const Stems& known);

}  // namespace jevbridge::deciders::plain
