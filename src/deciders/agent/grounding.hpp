#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::deciders {

/// A sentence for each text and number in `data` that the Markdown `page` does not show.
/// The choices that `schema` lists are judgements, like true and false, and need not be shown.
std::vector<std::string> inventions(const json::value& data, const json::value& schema,
                                    std::string_view page);

}  // namespace jevbridge::deciders
