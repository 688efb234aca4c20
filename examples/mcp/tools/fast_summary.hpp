#pragma once

// A session in the words of the `fast` set.

#include <string>

#include "mcp/sessions/session.hpp"

namespace jevbridge::mcp {

/// What a handle stands for: the errand whose result has not been fetched, or else the latest.
ErrandPtr errandOf(const Session& session);

std::string stateOf(const Session& session);
json::object summaryOf(Sessions& sessions, const Session& session);
/// The summary, with the steps from `offset` on for as long as they fit.
json::object statusOf(Sessions& sessions, const Session& session, std::size_t offset);
json::object listingOf(Sessions& sessions, const Session& session);

/// One block of JSON. It is also the structured form, where there is room for both.
Result jsonResult(json::object facts);

}  // namespace jevbridge::mcp
