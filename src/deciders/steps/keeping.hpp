#pragma once

// Holding the page to what the steps so far have asked of it.

#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {

/// As `enterValue`. What the control then holds is checked again before its form is sent.
Async<Attempt> enterAndKeep(Hand hand, core::Control control, core::Input input, Entry entry);

/// Whether an action since the first `earlierActions` has sent a write.
bool wroteSince(const Driver& driver, std::size_t earlierActions);

}  // namespace jevbridge::deciders
