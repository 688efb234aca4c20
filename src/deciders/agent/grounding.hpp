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

/// Whether the Markdown `page` shows `answer`, or each item of it. A yes, a no or a count passes if
/// that is what `goal` asks for.
bool isGrounded(std::string_view answer, std::string_view goal, std::string_view page);

}  // namespace jevbridge::deciders
