#pragma once

// Holding the page to what the steps so far have asked of it.

#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {

/// As `enterValue`. What the control then holds is checked again before its form is sent.
Async<Attempt> enterAndKeep(Hand hand, core::Control control, core::Input input, Entry entry);

/// The error that the page has raised since `before`, if a request failed and little else changed.
/// The page then still shows the old record, which a click on `nextLabel` would act on.
std::string failedLoad(Driver& driver, const core::Observation& before, std::string_view nextLabel);

}  // namespace jevbridge::deciders
