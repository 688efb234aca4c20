#pragma once

#include "browser/sight/documents.hpp"
#include "browser/sight/sight.hpp"

namespace jevbridge::browser {

/// See `Sight::aim`.
Async<Sighting> aimAction(Scope& scope, Frames& frames, Documents& documents, core::Action action,
                          TimePoint until, json::object ahead);

}  // namespace jevbridge::browser
