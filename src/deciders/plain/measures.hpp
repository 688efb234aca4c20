#pragma once

#include <optional>
#include <string_view>

#include "deciders/plain/stems.hpp"

namespace jevbridge::deciders::plain {

/// What a row gives for a superlative to compare. None if it gives none, or two that differ.
std::optional<double> measureOf(std::string_view row, prose::Measure measure);

}  // namespace jevbridge::deciders::plain
