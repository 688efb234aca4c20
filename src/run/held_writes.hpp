#pragma once

// The gate's second half: the questions about writes that an action has already caused.

#include <jevbridge/core/web/request.hpp>

#include "run/run.hpp"

namespace jevbridge::run {

/// Whether a request's field is one that is never shown.
bool isConfidential(const core::RequestField& field);

/// Puts each held write to a person, and stops the run at one that is not approved or was refused
/// unasked. True if any was let go, so that there is an answer to wait for.
Async<bool> answerHeldWrites(Run& run);

}  // namespace jevbridge::run
