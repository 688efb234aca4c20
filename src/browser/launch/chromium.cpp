#include "browser/launch/chromium.hpp"

#include <sys/socket.h>

#include <fstream>

#include "browser/launch/executable.hpp"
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
    "--password-store=basic",
    "--use-mock-keychain",
    // Nothing but the task's own pages uses the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-quic",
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
    // The omnibox features load two hidden pages for every window.
    ("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate,MediaRouter,"
     "OptimizationHints,AutofillServerCommunication,BackForwardCache,PaintHolding,HttpsUpgrades"),
};

/// The browser gets no variable but these, so no key or secret reaches it.
constexpr std::string_view passedVariables[] = {
    "PATH",           "HOME", "USER", "LOGNAME", "LANG",       "LC_",        "TZ",
    "DISPLAY",        "XDG_", "DBUS", "WAYLAND", "XAUTHORITY", "FONTCONFIG", "CHROME_DEVEL_SANDBOX",
    "LD_LIBRARY_PATH"};

std::vector<std::string> commandFor(const fs::path& executable, const fs::path& profile,
                                    const core::BrowserSettings& settings) {
  std::vector<std::string> command{executable, "--user-data-dir=" + profile.string()};
  command.insert(command.end(), std::begin(standardArguments), std::end(standardArguments));
  if (settings.display == core::Display::headless) {
    command.insert(command.end(), {"--headless", "--disable-gpu", "--mute-audio"});
  }
  if (!settings.sandbox || geteuid() == 0) command.emplace_back("--no-sandbox");
  command.insert(command.end(), settings.extraArguments.begin(), settings.extraArguments.end());
  return command;
}

core::Strings environmentFor(const core::Strings& ours, const fs::path& scratch) {
  core::Strings passed{{"TMPDIR", scratch}};
  for (const auto& [name, value] : ours) {
    for (const std::string_view start : passedVariables) {
      if (name.starts_with(start) && !core::contains(name, "KEY")) passed.emplace(name, value);
    }
  }
  return passed;
}

}  // namespace

Chromium::Chromium(const IoExecutor& executor, const core::Settings& settings)
    : executable_(findBrowser(settings)),
      scratch_(temporaryFolderFor(executable_, settings.environment)) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw core::environmentError("Cannot make a socket for the browser: " + systemMessage());
  }
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  process_.emplace(commandFor(executable_, scratch_.path() / "profile", settings.browser),
                   environmentFor(settings.environment, scratch_.path()), theirs,
                   scratch_.path() / logName);
  cdp_ = Cdp::over(pipeTransport(executor, std::move(ours)));
}

Chromium::~Chromium() {
  cdp_->close();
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
    if (core::contains(line, "$DISPLAY")) {
      return core::environmentError("A visible browser needs a display, and there is none.");
    }
    if (!core::trimmed(line).empty()) lastWords = core::shortened(core::wellFormed(line), 300);
  }
  return core::environmentError(
      fmt::format("{} exited as it started: {}", executable_.string(), lastWords));
}

Async<> Chromium::close(Scope& scope) {
  cdp_->close();
  // Its profile is thrown away, so nothing is gained by waiting for it to be saved.
  co_await process_->end(scope, Clock::now());
}

}  // namespace jevbridge::browser
