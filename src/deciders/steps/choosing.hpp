#pragma once

// Putting a value into a control of any kind, by as many primitive actions as it takes.

#include <string>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// Selects `text` in the native select, custom dropdown, radio group, type-ahead, slider or date
/// picker at `ref`. With no such option, or several, nothing is chosen and `detail` lists them.
Async<ActResult> choose(Driver& driver, std::string ref, std::string text, Intent intent);

/// Types, chooses, ticks or uploads `input`, as the control at `ref` needs. An input without a
/// name is literal text.
Async<ActResult> fill(Driver& driver, std::string ref, core::Input input, Intent intent);

/// False if the choices of `control` are known, and `option` is not among them.
bool mayOffer(const core::Observation& page, const core::Control& control, std::string_view option);

}  // namespace jevbridge::deciders
