#pragma once

#include <string>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// Takes the choice `text` off a list that holds several, and leaves the others. `list` is a
/// dropdown, or any entry of a list or group that is always open.
Async<Attempt> dropChoice(Hand hand, core::Control list, std::string text);

}  // namespace jevbridge::deciders
