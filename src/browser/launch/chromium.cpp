#include "browser/launch/chromium.hpp"

#include <fstream>

#include "browser/launch/authorities.hpp"
#include "browser/launch/executable.hpp"
#include "browser/launch/files.hpp"
#include "browser/launch/pipe_transport.hpp"

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

constexpr const char* logName = "browser.log";

constexpr const char* standardArguments[] = {
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    // Or the headless shell copies every page's console, with its URL, into its log.
    "--enable-logging=stderr",
    "--log-level=1",
    // Nothing but the task's own pages uses the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-domain-reliability",
    "--disable-auto-reload",
    // These have no switch, but Chromium refuses to connect to port 1.
    "--component-updater=url-source=http://none.invalid:1",
    "--gcm-checkin-url=http://none.invalid:1",
    // Every connection goes through a session's guard proxy, which also looks the names up.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    // The headless shell keeps sites apart only when told to.
    "--site-per-process",
    // Tabs that are out of sight keep their timers and frames.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-smooth-scrolling",
    "--disable-dev-shm-usage",
    // Without it Chromium drops input until a new page has painted.
    "--allow-pre-commit-input",
    // The omnibox features load two hidden pages for every window, and the spare renderer and
    // RenderDocument start a process and a frame for every context that are then thrown away.
    ("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate,MediaRouter,"
     "OptimizationHints,AutofillServerCommunication,BackForwardCache,PaintHolding,HttpsUpgrades,"
     "NetworkTimeServiceQuerying,Prerender2,DeferRendererTasksAfterInput,"
     "DestroyProfileOnBrowserClose,SpareRendererForSitePerProcess,RenderDocument"),
};

/// The browser gets no variable but these, so no key or secret reaches it.
constexpr std::string_view passedVariables[] = {"PATH",
                                                "HOME",
                                                "USER",
                                                "LOGNAME",
                                                "LANG",
                                                "LC_",
                                                "TZ",
                                                "DISPLAY",
                                                "XDG_",
                                                "DBUS",
                                                "WAYLAND",
                                                "XAUTHORITY",
                                                "FONTCONFIG",
                                                "CHROME_DEVEL_SANDBOX",
                                                "LD_LIBRARY_PATH",
                                                "DESKTOP_SESSION",
                                                "KDE_"};

std::vector<std::string> commandFor(const fs::path& executable, const fs::path& profile,
                                    const core::BrowserSettings& settings, const Launch& launch) {
  std::vector<std::string> command{executable, "--user-data-dir=" + profile.string()};
  const auto addIf = [&](bool wanted, std::initializer_list<std::string> arguments) {
    if (wanted) command.insert(command.end(), arguments);
  };
  command.insert(command.end(), std::begin(standardArguments), std::end(standardArguments));
  addIf(settings.display == core::Display::headless,
        {"--headless", "--disable-gpu", "--mute-audio", "--accept-lang=en-US,en"});
  addIf(settings.display == core::Display::xvfb, {"--ozone-platform=x11", "--disable-gpu"});
  addIf(!settings.sandbox || geteuid() == 0, {"--no-sandbox"});
  addIf(!launch.usersKeyring,
        {"--password-store=basic", "--use-mock-keychain", "--gaia-url=https://none.invalid:1"});
  addIf(launch.keepsSessionCookies, {"--restore-last-session"});
  addIf(launch.ignoreHttpsErrors, {"--ignore-certificate-errors"});
  addIf(launch.bindsCookiesToOrigins,
        {"--enable-features=EnablePortBoundCookies,EnableSchemeBoundCookies"});
  addIf(!launch.proxyServer.empty(),
        {"--proxy-server=" + launch.proxyServer, "--proxy-bypass-list=<-loopback>"});
  command.insert(command.end(), settings.extraArguments.begin(), settings.extraArguments.end());
  return command;
}

core::Strings environmentFor(const core::Strings& ours, const fs::path& scratch) {
  core::Strings passed{{"TMPDIR", scratch}, {"BREAKPAD_DUMP_LOCATION", scratch}};
  for (const auto& [name, value] : ours) {
    for (const std::string_view start : passedVariables) {
      if (name.starts_with(start) && !core::contains(name, "KEY")) passed.emplace(name, value);
    }
  }
  return passed;
}

/// The headless shell has no window, preferences or extensions, and does not know all switches.
bool needsWholeBrowser(const core::BrowserSettings& settings, const Launch& launch) {
  return settings.display != core::Display::headless || !settings.extraArguments.empty() ||
         !launch.profile.empty() || !launch.authorities.empty();
}

}  // namespace

Chromium::Chromium(const core::Settings& settings, const Launch& launch)
    : executable_(needsWholeBrowser(settings.browser, launch) ? findBrowser(settings)
                                                              : findLightestBrowser(settings)),
      scratch_(temporaryFolderFor(executable_, settings.environment)) {}

Async<std::shared_ptr<Chromium>> Chromium::start(Scope& scope, const core::Settings& settings,
                                                 Launch launch) {
  const auto self = std::make_shared<Chromium>(settings, launch);
  const fs::path& scratch = self->scratch_.path();
  core::Strings environment = environmentFor(settings.environment, scratch);
  if (settings.browser.display == core::Display::xvfb) {
    self->screen_.emplace(settings.environment, scratch);
    co_await self->screen_->announce(scope, environment);
  }
  self->keepsProfile_ = !launch.profile.empty();
  const fs::path profile = self->keepsProfile_ ? launch.profile : scratch / "profile";
  // Unless it is to continue where it left off, Chromium drops session cookies with its last
  // window.
  const fs::path preferences = profile / "Default" / "Preferences";
  if (launch.keepsSessionCookies && !isFile(preferences)) {
    replaceFile(preferences, R"({"session": {"restore_on_startup": 1}})");
  }
  if (!launch.usersKeyring) trustOnly(launch.authorities, preferences);

  auto [ours, theirs] = socketPair();
  self->process_.emplace(commandFor(self->executable_, profile, settings.browser, launch),
                         environment, theirs, scratch / logName);
  self->cdp_ = Cdp::over(pipeTransport(scope.executor(), std::move(ours)));
  co_return self;
}

Chromium::~Chromium() {
  if (cdp_) cdp_->close();
}

core::Error Chromium::launchFailure() const {
  std::ifstream log(scratch_.path() / logName);
  std::string lastWords = "it gave no reason";
  for (std::string line; std::getline(log, line);) {
    const std::string lower = core::asciiLower(line);
    if (core::contains(lower, "sandbox") || core::contains(lower, "new namespace")) {
      return core::environmentError(
          "This system does not allow Chromium's sandbox. Allow user namespaces, or set "
          "JEVBRIDGE_SANDBOX=off to run without that protection.");
    }
    if (core::contains(lower, "socket path too long")) {
      return core::environmentError(
          "The temporary folder's path is too long for Chromium. Set TMPDIR to a shorter one.");
    }
    if (core::contains(lower, "existing browser session") || core::contains(lower, "singleton")) {
      return core::environmentError("Another browser is using this profile. Close it first.");
    }
    if (core::contains(line, "$DISPLAY")) {
      return core::environmentError(
          "A visible browser needs a display, and there is none. Set DISPLAY. Where nobody has to "
          "see it, JEVBRIDGE_DISPLAY=xvfb or headless will do.");
    }
    if (!core::trimmed(line).empty()) lastWords = core::shortened(core::wellFormed(line), 300);
  }
  return core::environmentError(
      fmt::format("{} exited as it started: {}", executable_.string(), lastWords));
}

Async<json::object> Chromium::firstAnswer(Scope& scope, Reply reply) const {
  try {
    co_return co_await reply.get(scope);
  } catch (const core::Error&) {
    if (cdp_->connected()) throw;
    throw launchFailure();
  }
}

Async<> Chromium::close(Scope& scope) {
  // A profile that is thrown away need not be saved.
  if (keepsProfile_) cdp_->send("", "Browser.close");
  const TimePoint grace = keepsProfile_ ? scope.deadline() - Milliseconds(200) : Clock::now();
  co_await process_->end(scope, grace);
  cdp_->close();
  if (screen_) co_await screen_->close(scope);
}

}  // namespace jevbridge::browser
