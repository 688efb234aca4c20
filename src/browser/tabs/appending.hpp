#pragma once

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Types at the end of the target, and reads back that it kept what it had.
Async<Delivery> append(Attempt& attempt);

}  // namespace jevbridge::browser
