#pragma once

// The `page` set's tools that only look. Each takes its tool's arguments.

#include "mcp/sessions/errand.hpp"

namespace jevbridge::mcp {

/// Adds a part of the page to `facts`, and says how to get the next.
Async<> addPage(Errand& errand, json::object& facts, json::object query);

Async<Result> snapshot(Errand& errand, json::object arguments);
Async<Result> screenshot(Errand& errand, json::object arguments);
Async<Result> printPdf(Errand& errand, json::object arguments);
Async<Result> listTabs(Errand& errand, json::object arguments);
Async<Result> showNetwork(Errand& errand, json::object arguments);
Async<Result> showConsole(Errand& errand, json::object arguments);

}  // namespace jevbridge::mcp
