#pragma once

#include "run/run.hpp"
#include "setup/steps_file.hpp"

namespace jevbridge::run {

/// Runs a task from its start page to its outcome. Whatever goes wrong is in the outcome.
Async<json::value> runTask(Run& run, setup::StepsSource steps);

}  // namespace jevbridge::run
