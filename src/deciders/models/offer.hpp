#pragma once

// What a model is shown of a page: the part that matters most, within a bound.

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::deciders {

/// Some of a page's controls. It points into the observation, which must outlive it.
struct Offer {
  /// In reading order.
  std::vector<const core::Control*> controls;
  /// How many usable controls rank below these; a larger `skip` reaches them.
  std::size_t leftOut = 0;
};

/// `text` less its middle, since what was added to it shows at its end.
std::string bothEnds(std::string_view text, std::size_t maxBytes);

/// A link whose address, and not a script, says where it goes.
bool leadsToPage(const core::Control& control);

/// The `limit` controls that best fit `wanted` (the goal and its values), after the `skip` best.
/// Covered controls are never offered. Those whose refs are in `favoured` rank higher.
Offer offerControls(const core::Observation& page, std::string_view wanted, std::size_t limit,
                    std::size_t skip = 0, const std::unordered_set<std::string>& favoured = {});

/// One bounded line with role, name, state and place, without the ref:
/// `checkbox "Direct only", unchecked, in "Stops"`.
/// Of a value over `valueBytes` it has both ends.
std::string describeControl(const core::Control& control, std::size_t valueBytes = 120);

/// The same line without the place.
std::string nameControl(const core::Control& control, std::size_t valueBytes = 120);

/// `text` if it fits in `maxBytes`; else its ends and the lines that best fit `wanted`, in their
/// order, with "[…]" for each gap.
std::string excerpt(std::string_view text, std::string_view wanted, std::size_t maxBytes);

}  // namespace jevbridge::deciders
