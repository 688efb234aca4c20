#pragma once

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/task.hpp>

namespace jevbridge::core {

struct ModelSettings {
  /// The full URL that requests are posted to. Empty when this model is not configured.
  std::string endpoint;
  std::string model;
  std::string apiKey;
  Strings headers;
  std::string reasoning;
  /// For each attempt.
  std::int64_t timeoutMs = 10'000;
  int retries = 2;
  /// In dollars for a million tokens; they price a reply that does not state its cost.
  std::optional<double> inputPrice;
  std::optional<double> outputPrice;
  /// For the whole engine; 0 for no limit.
  int requestsPerMinute = 0;

  bool configured() const { return !endpoint.empty(); }
};

BOOST_DEFINE_FIXED_ENUM_CLASS(Display, std::uint8_t, headless, visible, xvfb)

struct BrowserSettings {
  std::string executable;
  std::string cdpUrl;
  bool cloud = false;
  std::string cloudApiKey;
  std::string cloudBaseUrl = "https://api.browser-use.com/api/v3";
  std::string cloudProfileId;
  std::string cloudProxyCountry;
  std::string profileDir;
  Display display = Display::headless;
  bool sandbox = true;
  std::vector<std::string> extraArguments;
};

/// What the operator decided. A task can narrow these, never widen them.
struct Settings {
  ModelSettings systemOne;
  ModelSettings text;
  ModelSettings agent;
  BrowserSettings browser;

  std::string workspace;
  /// How long the audit log of a routine run stays; 0 for ever.
  int keepLogsDays = 30;
  std::vector<std::string> allowedDomains;
  std::vector<std::string> prohibitedDomains;
  /// Private hosts that an untrusted caller may open.
  std::vector<std::string> allowPrivate;
  std::map<std::string, Secret> secrets;

  /// The operator's development network, as the task keys of the same names.
  std::string proxy;
  std::vector<std::string> proxyBypass;
  Strings hostMappings;
  std::string caCert;
  bool ignoreHttpsErrors = false;

  int maxSteps = 40;
  std::int64_t timeoutMs = 300'000;
  double maxCostUsd = 1;
  std::int64_t cleanupMs = 10'000;
  std::int64_t scriptTimeoutMs = 30'000;
  std::int64_t approvalTimeoutMs = 300'000;
  std::int64_t sessionTtlMs = 900'000;
  /// Sessions kept open between calls.
  int maxSessions = 32;
  int maxStale = 2;
  int maxNoProgress = 3;
  bool plain = true;
  int jevMaxSteps = 60;
  double verifyMinConfidence = 0.8;
  double verifyMinProbability = 0.8;
  bool record = false;

  /// What the user should hear about how the settings were read, such as a key that was withheld.
  std::vector<std::string> notes;
  /// The environment as the engine was given it: PATH, HOME, DISPLAY, proxy variables and so on.
  Strings environment;
};

}  // namespace jevbridge::core
