#pragma once

#include <memory>
#include <optional>

#include <jevbridge/core/task/settings.hpp>

#include "browser/cdp.hpp"
#include "browser/launch/hatch.hpp"
#include "browser/launch/process.hpp"
#include "browser/launch/scratch_folder.hpp"
#include "browser/launch/virtual_screen.hpp"

namespace jevbridge::browser {

/// What Chromium takes only at its start, and so for all its contexts.
struct Launch {
  /// Its user data folder; empty for one that is thrown away.
  std::filesystem::path profile;
  /// The profile is the user's own: its cookies are encrypted with their keyring's key, and its
  /// preferences are left alone.
  bool usersKeyring = false;
  bool keepsSessionCookies = false;
  /// For the default context.
  std::string proxyServer;
  /// More certificate authorities to trust, in base64 DER.
  std::vector<std::string> authorities;
  bool ignoreHttpsErrors = false;
  /// A cookie goes only to the scheme and port that it was set for.
  bool bindsCookiesToOrigins = false;
  /// Even where the headless shell would do.
  bool wholeBrowser = false;
};

/// The system does not let this browser have its sandbox.
class NoSandbox : public core::Error {
 public:
  explicit NoSandbox(const std::string& message) : Error(core::ErrorKind::environment, message) {}
};

/// A browser that we launched. It exits when its socket closes, so it dies with the host.
class Chromium {
 public:
  /// Does not wait for the browser; commands sent before it is up wait in the socket.
  static Async<std::shared_ptr<Chromium>> start(Scope& scope, const core::Settings& settings,
                                                Launch launch);
  Chromium(const core::Settings& settings, const Launch& launch);
  ~Chromium();

  const std::shared_ptr<Cdp>& cdp() const { return cdp_; }
  /// Awaits `reply`; if the browser exits or refuses instead, says why from its own output.
  Async<json::object> firstAnswer(Scope& scope, Reply reply);
  /// A new one for a context; null where the browser sees our files.
  std::shared_ptr<Hatch> hatch() const;
  /// A kept profile gets until the scope's deadline to be saved.
  Async<> close(Scope& scope);

 private:
  void throwIfRefused() const;
  [[noreturn]] void explainExit() const;

  std::filesystem::path executable_;
  ScratchFolder scratch_;
  std::optional<std::filesystem::path> snapFolder_;
  std::optional<VirtualScreen> screen_;
  std::optional<Process> process_;
  std::shared_ptr<Cdp> cdp_;
  bool keepsProfile_ = false;
  bool answered_ = false;
};

}  // namespace jevbridge::browser
