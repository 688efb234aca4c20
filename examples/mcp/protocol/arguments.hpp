#pragma once

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::mcp {

/// `arguments` less their nulls, which some models send for "not given". Throws a usage error
/// that names what does not fit `schema`. Knows only the keywords that the tools' schemas use.
json::object checkedArguments(const json::value& arguments, const json::object& schema);

}  // namespace jevbridge::mcp
