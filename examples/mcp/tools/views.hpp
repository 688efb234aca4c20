#pragma once

// What the tool sets have in common when they tell of pages, actions and failures.

#include <string>

#include "mcp/sessions/errand.hpp"

namespace jevbridge::mcp {

Result failure(std::string_view status, const std::string& message);
Result pause(const Errand& errand, json::object facts);

/// Console errors, and failed and refused requests.
json::array problemsOf(const json::object& answer);
/// A problem or a console message on one line, with its body or stack.
std::string messageText(const json::object& message);
json::array tabLines(const json::array& tabs);
json::array downloadPaths(const json::object& answer);
/// Such as ` checked required`.
std::string stateWords(const json::object& control);

/// A `session.act` answer: its `status`, what changed, and what to do if it is not "ok".
json::object factsOfAction(const Errand& errand, const json::object& answer);
Result actionReport(const std::string& tool, json::object facts);

/// The call's `options`: those task keys that shape the browser, and reach nothing of the user's.
json::object shapeOf(const Errand& errand, const json::object& arguments);

/// The keys of a task in which the caller is the agent: nothing is typed but what it supplied.
json::object callersTask(Policy& policy, const json::object& arguments, double maxSteps);

}  // namespace jevbridge::mcp
