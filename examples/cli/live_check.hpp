#pragma once

#include "common/client.hpp"
#include "common/terminal.hpp"

namespace jevbridge::app {

/// Runs the bundled tasks on each model that the doctor's `report` found, adds them to it as
/// `live`, and lowers its status if they fail. `progress` may be null.
void addLiveCheck(json::object& report, const Client& client, Terminal* progress);

}  // namespace jevbridge::app
