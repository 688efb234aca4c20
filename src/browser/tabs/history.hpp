#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "browser/tabs/tab.hpp"

namespace jevbridge::browser {

/// Where a tab is in its history. The browser answers for it, so a dialog does not hold it up.
struct History {
  std::string url;
  std::string title;
  /// The ids of the entries before and after the current one.
  std::optional<std::int64_t> back;
  std::optional<std::int64_t> forward;
};

Reply askHistory(Tab& tab);
/// Empty if the tab is gone or between two documents.
Async<History> historyFrom(Scope& scope, Reply reply);

/// Sends a command that navigates the top frame, and returns once that is under way. Gives the
/// browser's refusal, or "".
Async<std::string> startNavigation(Scope& scope, TabPtr tab, std::string method,
                                   json::object params);

}  // namespace jevbridge::browser
