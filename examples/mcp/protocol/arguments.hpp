#pragma once

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

/// `arguments` under their own names, less the nulls, blanks and zeros that stand for "not given".
/// Throws a usage error that names what does not fit `schema`. Knows only the keywords that the
/// tools' schemas use, and `aliases`.
json::object checkedArguments(const json::value& arguments, const json::object& schema);

}  // namespace jevbridge::mcp
