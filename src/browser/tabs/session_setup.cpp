#include "browser/tabs/session_setup.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/task/devices.hpp>

#include "browser/page/scripts.hpp"
#include "browser/tabs/frame_tree.hpp"

namespace jevbridge::browser {

json::object metricsOf(const core::Emulation& shape) {
  const core::Device* device = core::deviceNamed(shape.device);
  return {{"width", shape.viewport.width},
          {"height", shape.viewport.height},
          {"deviceScaleFactor", device ? device->pixelRatio : 1},
          {"mobile", device && device->mobile()}};
}

void shapeSession(Cdp& cdp, const std::string& sessionId, const core::Emulation& shape, Host host) {
  const auto send = [&](std::string_view method, json::object params) {
    cdp.send(sessionId, method, std::move(params));
  };
  if (!shape.locale.empty() || !shape.userAgent.empty()) {
    json::object identity{{"userAgent", shape.userAgent}};
    if (!shape.locale.empty()) identity["acceptLanguage"] = shape.locale;
    send("Network.setUserAgentOverride", identity);
    if (host == Host::serviceWorker) send("Emulation.setUserAgentOverride", identity);
  }
  if (shape.offline) {
    send("Network.emulateNetworkConditions", {{"offline", *shape.offline},
                                              {"latency", 0},
                                              {"downloadThroughput", -1},
                                              {"uploadThroughput", -1}});
  }
  if (!shape.timezone.empty())
    send("Emulation.setTimezoneOverride", {{"timezoneId", shape.timezone}});
  if (host != Host::tab && host != Host::frame) return;
  if (!shape.locale.empty()) send("Emulation.setLocaleOverride", {{"locale", shape.locale}});
  if (shape.colorScheme) {
    const json::object scheme{{"name", "prefers-color-scheme"},
                              {"value", core::nameOf(*shape.colorScheme)}};
    send("Emulation.setEmulatedMedia", {{"features", json::array(1, scheme)}});
  }
  if (const core::Device* device = core::deviceNamed(shape.device))
    send("Emulation.setTouchEmulationEnabled", {{"enabled", device->mobile()}});
  if (host != Host::tab) return;
  if (shape.geolocation)
    send("Emulation.setGeolocationOverride", core::toObject(*shape.geolocation));
  send("Emulation.setDeviceMetricsOverride", metricsOf(shape));
}

Reply prepareSession(Cdp& cdp, const std::string& sessionId, const WindowOptions& options,
                     Host host) {
  const auto send = [&](std::string_view method, json::object params = {}) {
    return cdp.send(sessionId, method, std::move(params));
  };
  const auto inject = [&](std::string_view source, std::string_view world) {
    send("Page.addScriptToEvaluateOnNewDocument",
         {{"source", source}, {"worldName", world}, {"runImmediately", true}});
  };

  const bool page = host == Host::tab || host == Host::frame;
  if (page) {
    send("Page.enable");
    send("Page.setLifecycleEventsEnabled", {{"enabled", true}});
    send("Page.setInterceptFileChooserDialog", {{"enabled", true}});
  }
  if (host != Host::serviceWorker) send("Runtime.enable");
  // In a task, only a refusal's body is read back. A post's tells what kind of request it is.
  const int largestBody = options.keepsAll ? 2 << 20 : 256 << 10;
  send("Network.enable", {{"maxTotalBufferSize", 4 * largestBody},
                          {"maxResourceBufferSize", largestBody},
                          {"maxPostDataSize", 64 * 1024}});
  shapeSession(cdp, sessionId, options.emulation, host);
  if (!page) return send("Runtime.runIfWaitingForDebugger");
  send("Runtime.addBinding", {{"name", shownBinding}, {"executionContextName", isolatedWorldName}});
  inject(scripts::activity, "");
  inject(scripts::wiring, "");
  inject(scripts::sight, isolatedWorldName);
  inject(scripts::glimpses, isolatedWorldName);
  send("Target.setAutoAttach",
       {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  // Without it, a tab in the background gets no frames and few timers.
  send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  if (host == Host::tab) {
    const json::object documents{{"resourceType", "Document"}, {"requestStage", "Response"}};
    send("Fetch.enable", {{"patterns", json::array{documents}}});
  }
  return send("Runtime.runIfWaitingForDebugger");
}

}  // namespace jevbridge::browser
