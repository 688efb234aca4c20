#pragma once

// The two actions that touch the user's own Chromium. Nothing is read before a person's yes.

#include "mcp/tools/browser/access.hpp"

namespace jevbridge::mcp {

Async<Result> listCookies(Errand& errand, json::object arguments);
Async<Result> requestCookies(Errand& errand, Access& access, json::object arguments);

}  // namespace jevbridge::mcp
