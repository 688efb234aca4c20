#pragma once

// The rung that asks a System One model to choose among what the page offers.

#include <memory>
#include <string>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

std::unique_ptr<Decider> makeJevDecider();

/// Asks, in a request of its own, whether `page` shows `goal` achieved. The model sees no claim.
/// Throws `core::Error` when the request fails or its answer is not valid.
Async<Judgement> judgeWithSystemOne(Driver& driver, std::string goal, core::ObservationPtr page,
                                    std::vector<std::string> trail);

}  // namespace jevbridge::deciders
