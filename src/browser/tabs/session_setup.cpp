#include "browser/tabs/session_setup.hpp"

#include "browser/page/scripts.hpp"
#include "browser/tabs/frame_tree.hpp"

namespace jevbridge::browser {

Reply prepareSession(Cdp& cdp, const std::string& sessionId, const WindowOptions& options,
                     bool top) {
  const auto send = [&](std::string_view method, json::object params = {}) {
    return cdp.send(sessionId, method, std::move(params));
  };
  const auto inject = [&](std::string_view source, std::string_view world) {
    send("Page.addScriptToEvaluateOnNewDocument",
         {{"source", source}, {"worldName", world}, {"runImmediately", true}});
  };

  send("Page.enable");
  send("Page.setLifecycleEventsEnabled", {{"enabled", true}});
  send("Page.setInterceptFileChooserDialog", {{"enabled", true}});
  send("Runtime.enable");
  // Only a refusal's short body is read back. A post's body tells what kind of request it is.
  send("Network.enable", {{"maxTotalBufferSize", 256 * 1024},
                          {"maxResourceBufferSize", 16 * 1024},
                          {"maxPostDataSize", 64 * 1024}});
  send("Runtime.addBinding", {{"name", shownBinding}, {"executionContextName", isolatedWorldName}});
  inject(scripts::activity, "");
  inject(scripts::wiring, "");
  inject(scripts::sight, isolatedWorldName);
  inject(scripts::glimpses, isolatedWorldName);
  send("Target.setAutoAttach",
       {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  // Without it, a tab in the background gets no frames and few timers.
  send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  if (!options.locale.empty()) {
    send("Emulation.setLocaleOverride", {{"locale", options.locale}});
    send("Emulation.setUserAgentOverride", {{"userAgent", ""}, {"acceptLanguage", options.locale}});
  }
  if (top) {
    send("Emulation.setDeviceMetricsOverride", {{"width", options.viewport.width},
                                                {"height", options.viewport.height},
                                                {"deviceScaleFactor", 1},
                                                {"mobile", false}});
    const json::object documents{{"resourceType", "Document"}, {"requestStage", "Response"}};
    send("Fetch.enable", {{"patterns", json::array{documents}}});
  }
  return send("Runtime.runIfWaitingForDebugger");
}

}  // namespace jevbridge::browser
