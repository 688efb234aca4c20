#pragma once

// The controls that take several actions to set.

#include <string>
#include <vector>

#include <jevbridge/core/resolve/calendar.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// What a value is for: `type` leaves a type-ahead's suggestions alone, `fill` takes one that
/// fits, and `choose` insists on one.
enum class Entry : std::uint8_t { type, fill, choose };

/// Puts `input` into `control`, whatever its kind. An input without a name is literal text.
Async<Attempt> enterValue(Hand hand, core::Control control, core::Input input, Entry entry);

/// Opens a custom dropdown or types into a type-ahead, and clicks the option that `input` names.
Async<Attempt> pickFromPopup(Hand hand, core::Control control, core::Input input, Entry entry);

/// Turns the calendar that has opened since `before` to the month of `date`, and clicks the day.
Async<Attempt> pickDate(Hand hand, core::ObservationPtr before, core::Date date);

/// Moves a slider that is no native input by its keys.
Async<Attempt> slideTo(Hand hand, std::string ref, std::string text);

std::string missingOption(const core::Control& control, const std::string& text,
                          const std::vector<std::string_view>& labels);
Attempt tiedOptions(const std::string& text, std::vector<core::Mention> rivals);

}  // namespace jevbridge::deciders
