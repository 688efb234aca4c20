#pragma once

// The rung that reads a goal in plain English by rule, with no model.

#include <memory>
#include <string>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// With a model to hand over to, it makes no guesses about the way.
std::unique_ptr<Decider> makePlainDecider(bool hasModel);

/// Whether the ledger shows `goal` done by a recipe, whose last action was made on `before`.
Async<bool> showsReplayed(Driver& driver, std::string goal, core::ObservationPtr before);

/// Why the rung could not carry `goal` out on any page; else empty.
std::string whyNotPlain(const std::string& goal);

}  // namespace jevbridge::deciders
