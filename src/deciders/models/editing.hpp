#pragma once

// What holds for any model that changes a field's text.

#include <string_view>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// How much of a field's text a chat model is shown.
inline constexpr std::size_t shownValueBytes = 1500;

/// Whether the goal's own words put text after what `field` holds.
bool goalAddsTo(std::string_view goal, const core::Control& field);

/// Adds `text` after what `field` holds, parted from it as a person would. It is not added twice.
Async<ActResult> appendTo(Driver& driver, core::Control field, std::string text, Intent intent);

/// Whether `text` rewrites a value of which the model has seen only a part.
bool dropsUnseenText(const core::Control& field, std::string_view text);

/// Whether entering text into `field` has brought up a list to choose from, whatever its roles.
bool opensSuggestions(const core::Control& field, const core::Observation& before,
                      const core::Observation& after);

}  // namespace jevbridge::deciders
