#pragma once

#include <string_view>

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

/// The engine's actions for a call of one of the `page` set's direct tools.
json::array actionsFor(std::string_view tool, const json::object& arguments);

/// For `action` "new", "switch" or "close".
json::object tabAction(const std::string& action, const json::object& arguments);

}  // namespace jevbridge::mcp
