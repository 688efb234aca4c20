#pragma once

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Replaces a field's content, or without a target types at the focus, and reads the result back.
/// It never presses Enter, and sends no key while the focus is elsewhere.
Async<Delivery> type(Attempt& attempt);
Async<Delivery> press(Attempt& attempt);
/// Chooses in a native select.
Async<Delivery> select(Attempt& attempt);

}  // namespace jevbridge::browser
