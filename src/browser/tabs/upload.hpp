#pragma once

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Gives the file to a file input, to the chooser that the target opens, or to a drop zone.
Async<Delivery> upload(Attempt& attempt);

}  // namespace jevbridge::browser
