#include "browser/launch/chromium.hpp"

#include <fstream>
#include <span>
#include <sstream>

#include "browser/launch/authorities.hpp"
#include "browser/launch/executable.hpp"
#include "browser/launch/files.hpp"
#include "browser/launch/pipe_transport.hpp"
#include "os/browsers.hpp"

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

constexpr const char* logName = "browser.log";
constexpr std::size_t longestTemporaryPath = 60;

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
  return launch.wholeBrowser || settings.display != core::Display::headless ||
         !settings.extraArguments.empty() || !launch.profile.empty() || !launch.authorities.empty();
}

struct Cause {
  /// In Chromium's log, in lower case.
  std::string_view words;
  const char* explanation;
};

/// After these Chromium may run on, and never answer.
constexpr Cause refusals[] = {
    {"remote debugging is disallowed",
     "This browser's policy RemoteDebuggingAllowed forbids driving it. Ask its administrator to "
     "allow that; chrome://policy shows what is set."},
    {"requires a non-default data directory",
     "Chrome does not let its default profile folder be driven. Name another in "
     "JEVBRIDGE_CHROME_PROFILE_DIR, or attach to your running Chrome with --cdp-url auto."},
};

constexpr const char* noSandbox =
    "This system does not allow Chromium's sandbox. Allow user namespaces, or set "
    "JEVBRIDGE_SANDBOX=off to run without that protection.";
constexpr const char* profileInUse = "Another browser is using this profile. Close it first.";

/// The surest first: a browser that exits for another reason may also grumble about its sandbox.
constexpr Cause exits[] = {
    {"socket path too long",
     "The temporary folder's path is too long for Chromium. Set TMPDIR to a shorter one."},
    {"$display",
     "A visible browser needs a display, and there is none. Set DISPLAY. For a task that nobody "
     "has to see, JEVBRIDGE_DISPLAY=xvfb or headless will do; `login` and `record` need a person."},
    {"existing browser session", profileInUse},
    {"singleton", profileInUse},
    {"usable sandbox", noSandbox},
    {"suid sandbox", noSandbox},
    {"setuid sandbox", noSandbox},
    {"new namespace", noSandbox},
    {"--no-sandbox", noSandbox},
};

std::string logIn(const fs::path& scratch) {
  std::ostringstream text;
  text << std::ifstream(scratch / logName).rdbuf();
  return text.str();
}

/// Null if the log shows none of them.
const char* causeIn(const std::string& log, std::span<const Cause> causes) {
  const std::string lower = core::asciiLower(log);
  for (const Cause& cause : causes) {
    if (core::contains(lower, cause.words)) return cause.explanation;
  }
  return nullptr;
}

}  // namespace

Chromium::Chromium(const core::Settings& settings, const Launch& launch)
    : executable_(needsWholeBrowser(settings.browser, launch) ? findBrowser(settings)
                                                              : findLightestBrowser(settings)),
      scratch_(temporaryFolderFor(executable_, settings.environment)),
      snapFolder_(os::snapFolder(executable_, settings.environment)) {}

Async<std::shared_ptr<Chromium>> Chromium::start(Scope& scope, const core::Settings& settings,
                                                 Launch launch) {
  const auto self = std::make_shared<Chromium>(settings, launch);
  const fs::path& scratch = self->scratch_.path();
  core::Strings environment = environmentFor(settings.environment, scratch);
  // Under a long home Chromium's socket would not fit, and a snap has a /tmp of its own.
  if (self->snapFolder_ && scratch.native().size() > longestTemporaryPath)
    environment.erase("TMPDIR");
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

  auto [ours, theirs] = os::socketPair("the browser");
  self->process_.emplace(commandFor(self->executable_, profile, settings.browser, launch),
                         environment, theirs, scratch / logName);
  self->cdp_ = Cdp::over(pipeTransport(scope.executor(), std::move(ours)));
  co_return self;
}

Chromium::~Chromium() {
  if (cdp_) cdp_->close();
}

void Chromium::throwIfRefused() const {
  const char* cause = causeIn(logIn(scratch_.path()), refusals);
  if (cause) throw core::environmentError(cause);
}

void Chromium::explainExit() const {
  throwIfRefused();
  const std::string log = logIn(scratch_.path());
  const char* cause = causeIn(log, exits);
  if (cause == noSandbox) throw NoSandbox(cause);
  if (cause) throw core::environmentError(cause);
  const std::string_view said = core::trimmed(log);
  const std::string lastWords(said.empty() ? "it gave no reason"
                                           : said.substr(said.rfind('\n') + 1));
  throw core::environmentError(fmt::format("{} exited as it started: {}", executable_.string(),
                                           core::shortened(core::wellFormed(lastWords), 300)));
}

Async<json::object> Chromium::firstAnswer(Scope& scope, Reply reply) {
  const auto arrived = std::make_shared<Signal>();
  reply.alsoNotify(arrived);
  while (!answered_ && !reply.ready()) {
    co_await scope.wait(*arrived, after(500));
    if (!reply.ready()) throwIfRefused();
  }
  try {
    json::object answer = co_await reply.get(scope);
    answered_ = true;
    co_return answer;
  } catch (const core::Error&) {
    if (cdp_->connected()) throw;
    explainExit();
  }
}

std::shared_ptr<Hatch> Chromium::hatch() const {
  return snapFolder_ ? std::make_shared<Hatch>(*snapFolder_) : nullptr;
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
