#pragma once

#include "browser/sight/documents.hpp"

namespace jevbridge::browser {

/// Asks the browser about the elements that page/see/hollows.js suspects. Most turn out to be
/// empty, and then the page need be neither copied nor read again.
Async<bool> mayHideClosedRoots(Scope& scope, Frames& frames, const Reports& reports);

}  // namespace jevbridge::browser
