#pragma once

// How the library's records look in a terminal.

#include "common/terminal.hpp"

namespace jevbridge::app {

/// A history entry.
void showStep(Terminal& terminal, const json::object& entry);

void showApproval(Terminal& terminal, const json::object& approval);

/// What happened, and what to do next.
void showOutcome(Terminal& terminal, const json::object& outcome);

/// One line for a test that passed; for another, where and why it failed.
void showTest(Terminal& terminal, const json::object& outcome);

/// `{name, passed, detail}` records. One that failed but is not `required` is only a warning.
void showChecks(Terminal& terminal, const json::array& checks);

}  // namespace jevbridge::app
