#pragma once

#include <string>

#include "browser/cdp.hpp"
#include "browser/window.hpp"

namespace jevbridge::browser {

/// What a CDP session is attached to.
enum class Host : std::uint8_t { tab, frame, worker, serviceWorker };

/// Sets up the session of a paused target and lets it run, in one burst.
Reply prepareSession(Cdp& cdp, const std::string& sessionId, const WindowOptions& options,
                     Host host);
/// The part of that which may be sent again, when the shape has changed.
void shapeSession(Cdp& cdp, const std::string& sessionId, const core::Emulation& shape, Host host);
/// For `Emulation.setDeviceMetricsOverride`.
json::object metricsOf(const core::Emulation& shape);

}  // namespace jevbridge::browser
