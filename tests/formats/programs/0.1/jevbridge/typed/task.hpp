/// @file
/// What a caller asks for. docs/tasks.md explains each member; one left unset has its default.
#pragma once

#include <jevbridge/typed/wire.hpp>

namespace jevbridge {

JEVBRIDGE_ENUM(Mode, hybrid, fast, agent, steps)
JEVBRIDGE_ENUM(RiskKind, purchase, delete_, send, terms, account, script, offsite)
JEVBRIDGE_ENUM(VerifierType, url_contains, url_matches, text_contains, text_absent, element_exists,
               element_gone, value_equals, element_value_equals, checked, downloaded)
JEVBRIDGE_ENUM(Operation, click, double_click, right_click, hover, type, select, check, uncheck,
               press, scroll, drag, upload, wait, back, forward, reload, navigate, accept_dialog,
               dismiss_dialog, new_tab, switch_tab, close_tab, script)

using Strings = std::map<std::string, std::string>;

/// A check of the final page; which members apply depends on `type`.
struct Verifier {
  VerifierType type{};
  std::string text{};
  std::string pattern{};
  std::string role{};
  std::string name{};
  std::string ref{};
  std::optional<std::string> value{};
  std::optional<bool> state{};
  std::optional<int> min{};
  JEVBRIDGE_MEMBERS(type, text, pattern, role, name, ref, value, state, min)
};

struct Secret {
  std::string value{};
  /// The only hosts where it may be typed.
  std::vector<std::string> domains{};
  JEVBRIDGE_MEMBERS(value, domains)
};

struct Viewport {
  int width = 0;
  int height = 0;
  JEVBRIDGE_MEMBERS(width, height)
};

struct Task {
  std::string url{};
  std::string goal{};
  std::string name{};
  Strings values{};
  std::map<std::string, Secret> secrets{};
  Strings files{};
  std::vector<Verifier> verifiers{};
  bool requireAction = false;
  /// The JSON Schema of the data to bring back.
  std::optional<Json> extract{};
  std::string recipe{};
  Mode mode{};
  bool suppliedTextOnly = false;

  bool review = false;
  std::vector<RiskKind> allowRisky{};
  /// The caller answers "approval" events. Without this a risky action stops the run at once.
  bool askApproval = false;
  std::optional<std::int64_t> approvalTimeoutMs{};

  std::vector<std::string> allowedDomains{};
  std::vector<std::string> prohibitedDomains{};
  bool untrustedCaller = false;
  std::string proxy{};
  std::vector<std::string> proxyBypass{};
  Strings hostMappings{};
  std::string caCert{};
  bool ignoreHttpsErrors = false;

  std::optional<int> maxSteps{};
  std::optional<std::int64_t> timeoutMs{};
  std::optional<double> maxCostUsd{};
  std::optional<std::int64_t> stepTimeoutMs{};

  bool record = false;
  bool trace = false;
  std::string profile{};
  std::string storageState{};
  std::string saveStorageState{};
  std::string cookieGrant{};
  std::string downloadDir{};
  std::optional<Viewport> viewport{};
  std::string locale{};

  std::string sessionId{};
  bool keepSession = false;

  JEVBRIDGE_MEMBERS(url, goal, name, values, secrets, files, verifiers, requireAction, extract,
                    recipe, mode, suppliedTextOnly, review, allowRisky, askApproval,
                    approvalTimeoutMs, allowedDomains, prohibitedDomains, untrustedCaller, proxy,
                    proxyBypass, hostMappings, caCert, ignoreHttpsErrors, maxSteps, timeoutMs,
                    maxCostUsd, stepTimeoutMs, record, trace, profile, storageState,
                    saveStorageState, cookieGrant, downloadDir, viewport, locale, sessionId,
                    keepSession)
};

/// CSS pixels from the top left of the viewport.
struct Point {
  double x = 0;
  double y = 0;
  JEVBRIDGE_MEMBERS(x, y)
};

/// One thing to do to a page; docs/api.md says which operation takes which members.
struct Action {
  Operation operation{};
  std::string ref{};
  std::optional<std::string> text{};
  std::string valueName{};
  std::optional<Point> at{};
  std::string toRef{};
  std::optional<Point> to{};
  std::optional<double> deltaX{};
  std::optional<double> deltaY{};
  std::optional<std::int64_t> timeoutMs{};
  JEVBRIDGE_MEMBERS(operation, ref, text, valueName, at, toRef, to, deltaX, deltaY, timeoutMs)
};

struct ReadOptions {
  std::optional<std::int64_t> offset{};
  std::optional<std::int64_t> limit{};
  std::string search{};
  JEVBRIDGE_MEMBERS(offset, limit, search)
};

struct EngineOptions {
  /// By the names in docs/settings.md. These beat every other source.
  Strings settings{};
  /// Read instead of the process's environment.
  std::optional<Strings> environment{};
  std::string dotenv{};
  JEVBRIDGE_MEMBERS(settings, environment, dotenv)
};

}  // namespace jevbridge
