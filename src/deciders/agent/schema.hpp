#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::deciders {

/// Whether the data of `schema` is a list, or may have one in it.
bool asksForList(const json::value& schema);

/// Each way in which `data` breaks `schema`, which has passed `checkSchema`.
std::vector<std::string> violations(const json::value& schema, const json::value& data);

}  // namespace jevbridge::deciders
