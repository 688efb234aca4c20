#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/task/emulation.hpp>

namespace jevbridge::core {

BOOST_DEFINE_FIXED_ENUM_CLASS(Mode, std::uint8_t, hybrid, fast, agent, steps)

BOOST_DEFINE_FIXED_ENUM_CLASS(VerifierType, std::uint8_t, url_contains, url_matches, text_contains,
                              text_absent, element_exists, element_gone, value_equals,
                              element_value_equals, checked, downloaded)

/// A check of the final page; which members apply depends on `type`.
struct Verifier {
  VerifierType type = VerifierType::text_contains;
  std::string text;
  std::string pattern;
  std::string role;
  std::string name;
  std::string ref;
  std::string value;
  bool state = true;
  int min = 1;
};
BOOST_DESCRIBE_STRUCT(Verifier, (), (type, text, pattern, role, name, ref, value, state, min))

struct Secret {
  std::string value;
  /// The only hosts where it may be typed.
  std::vector<std::string> domains;
};
BOOST_DESCRIBE_STRUCT(Secret, (), (value, domains))

/// What a caller asks for. Limits left unset come from the settings.
struct Task : Emulation {
  std::string name;
  std::string url;
  std::string goal;
  /// Has given the goal, and the keys that the caller has not.
  std::string stepsFile;
  std::string baseUrl;
  Strings values;
  std::map<std::string, Secret> secrets;
  Strings files;
  std::vector<Verifier> verifiers;
  bool requireAction = false;
  std::optional<json::value> extract;
  std::string recipe;
  Mode mode = Mode::hybrid;
  /// No model writes text; only `values` and `secrets` are typed.
  bool suppliedTextOnly = false;

  bool review = false;
  /// No write leaves, and nothing can approve one.
  bool readOnly = false;
  RiskKinds allowRisky;
  /// The caller answers `approval` events. Without this a risky action stops the run at once.
  bool askApproval = false;
  std::optional<std::int64_t> approvalTimeoutMs;

  std::vector<std::string> allowedDomains;
  std::vector<std::string> prohibitedDomains;
  /// A model chose `url` and the network keys, so they get no more than the operator allowed.
  bool untrustedCaller = false;
  std::string proxy;
  std::vector<std::string> proxyBypass;
  Strings hostMappings;
  std::string caCert;
  bool ignoreHttpsErrors = false;

  std::optional<int> maxSteps;
  std::optional<std::int64_t> timeoutMs;
  std::optional<double> maxCostUsd;
  std::int64_t stepTimeoutMs = 5000;

  bool record = false;
  bool recordFailure = false;
  /// Takes over the wiped tab of an earlier task that asked the same, and leaves its own.
  bool reuseTab = false;
  /// Events also carry each observation's controls and each model request.
  bool trace = false;
  std::string profile;
  std::string storageState;
  std::string saveStorageState;
  /// The imported cookies to start with.
  std::string cookieGrant;
  std::string downloadDir;

  std::string sessionId;
  bool keepSession = false;
};
BOOST_DESCRIBE_STRUCT(Task, (Emulation),
                      (name, url, goal, stepsFile, baseUrl, values, secrets, files, verifiers,
                       requireAction, extract, recipe, mode, recordFailure, reuseTab,
                       suppliedTextOnly, review, readOnly, allowRisky, askApproval,
                       approvalTimeoutMs, allowedDomains, prohibitedDomains, untrustedCaller, proxy,
                       proxyBypass, hostMappings, caCert, ignoreHttpsErrors, maxSteps, timeoutMs,
                       maxCostUsd, stepTimeoutMs, record, trace, profile, storageState,
                       saveStorageState, cookieGrant, downloadDir, sessionId, keepSession))

}  // namespace jevbridge::core
