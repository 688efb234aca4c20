#pragma once

#include <functional>
#include <string>

#include <jevbridge/raw.hpp>

#include "common/terminal.hpp"

namespace jevbridge::app {

/// Whether a person can be shown a question and type the answer.
bool canAskPerson();

struct Following {
  /// Where each step is shown as it happens; null for nowhere.
  Terminal* steps = nullptr;
  /// Shown beside the spinner until the run says more.
  std::string activity;
  std::function<void(const json::object& event)> onEvent;
  /// Enter ends the run as Ctrl-C does.
  bool untilEnter = false;
};

/// Stays with `run` to its end, and gives its result. Approvals go to the person at the terminal,
/// and Ctrl-C or SIGTERM cancels the run.
json::object follow(const raw::Run& run, Following following);
/// The same for a run that opens a window for a person, who is told what to do once it is open.
json::object followWindow(const raw::Run& run, const std::string& instruction,
                          std::string activity);

}  // namespace jevbridge::app
