#pragma once

// Edits of JSON with comments that leave every other byte as it was. The text must be valid.

#include <string>
#include <string_view>
#include <vector>

#include "common/plumbing.hpp"

namespace jevbridge::app::jsonc {

/// With `value` as the member `name` of the top-level object `section`, which is made if need be.
std::string with(std::string text, std::string_view section, std::string_view name,
                 const json::value& value);

/// Without that member; an empty `section` stands for the top level.
std::string without(std::string text, std::string_view section, std::string_view name);

std::vector<std::string> comments(std::string_view text);

}  // namespace jevbridge::app::jsonc
