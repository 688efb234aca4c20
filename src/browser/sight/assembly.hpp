#pragma once

// Joins the reports of a tab's frames in reading order, each at the place its parent shows it.

#include <string>
#include <vector>

#include <jevbridge/core/page/observation.hpp>

#include "browser/sight/documents.hpp"

namespace jevbridge::browser {

/// With boxes in the tab's coordinates.
std::vector<core::Control> joinControls(const Reports& reports);
std::string joinContent(const Reports& reports, std::string_view separator);
core::Observation joinObservation(const Reports& reports);

}  // namespace jevbridge::browser
