#pragma once

#include <optional>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// Waits for a native or in-page dialog, and answers it as `step` says.
Async<> answerDialog(Hand hand, core::Step step);

/// The answer that `click "OK"` or `click "Cancel"` stands for while a native dialog is open.
std::optional<core::Verb> answerMeantBy(const core::Step& step);

}  // namespace jevbridge::deciders
