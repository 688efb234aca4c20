#pragma once

#include "run/run.hpp"

namespace jevbridge::run {

/// Opens a window for a person, and answers with what they did as a file of steps.
Async<json::value> recordPerson(Run& run);

}  // namespace jevbridge::run
