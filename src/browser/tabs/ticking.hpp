#pragma once

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// `check` and `uncheck`: clicks only while the state differs, and reads it back.
Async<Delivery> setChecked(Attempt& attempt);

}  // namespace jevbridge::browser
