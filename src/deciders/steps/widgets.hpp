#pragma once

// The controls that take several actions to set.

#include <string>
#include <vector>

#include <jevbridge/core/resolve/calendar.hpp>

#include "deciders/steps/hand.hpp"
#include "deciders/steps/offers.hpp"

namespace jevbridge::deciders {

/// What a value is for: `type` leaves a type-ahead's suggestions alone, `fill` takes one that
/// fits, and `choose` insists on one.
enum class Entry : std::uint8_t { type, fill, choose };

/// Puts `input` into `control`, whatever its kind. An input without a name is literal text.
Async<Attempt> enterValue(Hand hand, core::Control control, core::Input input, Entry entry);

/// Opens a custom dropdown or types into a type-ahead, and clicks the option that `input` names.
/// For a list box or tree, `control` is any of its entries.
Async<Attempt> pickFromPopup(Hand hand, core::Control control, core::Input input, Entry entry);

/// The days of the calendar that a field has opened; none if it has opened no calendar.
std::vector<core::DayCell> daysOffered(const Offers& offers, const core::Observation& page);

/// Turns that calendar to the month of `date`, and clicks the day.
Async<Attempt> pickDate(Hand hand, Offers offers, core::Date date);

/// Moves a slider or spin button by its keys, to a number or to the stop that says `text`.
Async<Attempt> slideTo(Hand hand, core::Control control, std::string text);

Attempt missingOption(ActResult::Kind kind, const core::Control& control, const std::string& text,
                      const std::vector<std::string_view>& labels);
Attempt tiedOptions(const std::string& text, std::vector<core::Mention> rivals);

}  // namespace jevbridge::deciders
