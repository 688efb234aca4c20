#pragma once

#include "browser/sight/documents.hpp"
#include "browser/sight/sight.hpp"

namespace jevbridge::browser {

/// The aim that came in one answer with `page`, a look at `top`. It has no spot if none came.
Sighting readAimAhead(const json::object& answer, const Frame& top, const core::Observation& page);

/// See `Sight::aim`.
Async<Sighting> aimAction(Scope& scope, Frames& frames, Documents& documents, core::Action action,
                          TimePoint until, Sighting ahead);

}  // namespace jevbridge::browser
