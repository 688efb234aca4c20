#pragma once

#include <string_view>

namespace jevbridge::browser {

/// Whether a field that shows `shown` holds what was `typed`, at most in another format: other
/// case, separators, grouping, padding, a unit or a country code.
bool sameContent(std::string_view typed, std::string_view shown);

}  // namespace jevbridge::browser
