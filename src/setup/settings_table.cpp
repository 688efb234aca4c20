#include "setup/settings_table.hpp"

#include <algorithm>
#include <filesystem>

#include <jevbridge/core/data/codec.hpp>

#include "setup/task_keys.hpp"

namespace jevbridge::setup {
namespace {

using core::Settings;
using Apply = decltype(Setting::apply);
using Rows = std::vector<Setting>;

constexpr int hidden = Setting::hidden;
constexpr int trustedOnly = Setting::trustedOnly;
constexpr std::string_view familyMark = "<NAME>";

template <class Number>
Setting numeric(std::string name, Number Settings::*member, double least, double most,
                std::string help, std::vector<std::string> aliases = {}) {
  const Apply apply = [=](Settings& settings, const Given& given) {
    if constexpr (std::is_integral_v<Number>) {
      settings.*member = static_cast<Number>(
          given.wholeNumber(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
    } else {
      settings.*member = given.number(least, most);
    }
  };
  return {std::move(name),   fmt::to_string(Settings().*member), std::move(help), apply, 0,
          std::move(aliases)};
}

Apply setsFlag(bool Settings::*member) {
  return [=](Settings& settings, const Given& given) { settings.*member = given.flag(); };
}

Apply setsList(std::vector<std::string> Settings::*member) {
  return [=](Settings& settings, const Given& given) { settings.*member = given.list(); };
}

Apply browserText(std::string core::BrowserSettings::*member) {
  return [=](Settings& settings, const Given& given) { settings.browser.*member = given.text; };
}

Apply mustBeOff(const std::string& why) {
  return [=](Settings&, const Given& given) {
    if (given.flag()) given.refuse("cannot be on: " + why);
  };
}

/// A file has no shell to expand its `~`.
std::string pathOf(const Settings& settings, const Given& given) {
  const auto home = settings.environment.find("HOME");
  if (given.text.starts_with("~/") && home != settings.environment.end()) {
    return home->second + given.text.substr(1);
  }
  return std::filesystem::absolute(given.text).lexically_normal().string();
}

Rows systemOneRows() {
  return {
      {"TYPESAFE_API_KEY",
       "",
       "the key; a model on loopback needs none",
       {},
       hidden,
       {"JEV_API_KEY"}},
      {"TYPESAFE_BASE_URL",
       "https://api.typesafe.ai",
       "a root, or the full endpoint",
       {},
       0,
       {"JEV_ENDPOINT"}},
      {"TYPESAFE_MODEL", "jev-latest", "the model", {}, 0, {"JEV_MODEL", "TYPESAFE_DEFAULT_MODEL"}},
      {"JEV_HEADERS", "", "more request headers, as a JSON object", {}, hidden},
      {"JEV_TIMEOUT_MS", "10000", "time for each attempt"},
      {"JEV_RETRIES", "2", "attempts after the first, 0 to 5"},
      {"JEV_INPUT_PRICE", "0.042", "dollars for a million input tokens"},
      {"JEV_OUTPUT_PRICE", "0", "dollars for a million output tokens"},
      {"JEV_REQUESTS_PER_MINUTE", "", "the most requests that one engine sends"},
      {"AJEVT_BROWSER_CONFIG", "", "absolute path of ajevt's config file", {}, trustedOnly},
  };
}

/// What the two chat models have in common.
Rows withChatRows(Rows rows, const std::string& prefix) {
  const Rows common = {
      {prefix + "TIMEOUT_MS", "120000", "time for each attempt"},
      {prefix + "RETRIES", "2", "attempts after the first, 0 to 5"},
      {prefix + "INPUT_PRICE", "", "dollars for a million input tokens, if replies state no cost"},
      {prefix + "OUTPUT_PRICE", "", "the same for output tokens"},
      {prefix + "REQUESTS_PER_MINUTE", "", "the most requests that one engine sends"},
  };
  rows.insert(rows.end(), common.begin(), common.end());
  return rows;
}

Rows textModelRows() {
  return withChatRows(
      {
          {"TEXT_MODEL", "deepseek-flash", "the model that writes text which no value supplies"},
          {"TEXT_MODEL_API_KEY", "", "the key; a model on loopback needs none", {}, hidden},
          {"TEXT_MODEL_BASE_URL", "https://api.deepseek.com/v1", "an OpenAI-compatible API"},
          {"TEXT_MODEL_REASONING", "provider-default", "none, minimal, low, medium, high or xhigh"},
      },
      "TEXT_MODEL_");
}

Rows agentRows() {
  return withChatRows(
      {
          {"JEVBRIDGE_AGENT_MODEL", "openai/gpt-5.6-luna", "a chat model with tool calls"},
          {"JEVBRIDGE_AGENT_API_KEY", "", "the key; a model on loopback needs none", {}, hidden},
          {"JEVBRIDGE_AGENT_BASE_URL", "https://openrouter.ai/api/v1", "an OpenAI-compatible API"},
          {"JEVBRIDGE_AGENT_REASONING",
           "provider-default",
           "none, minimal, low, medium, high or xhigh",
           {},
           0,
           {"JEVBRIDGE_PI_REASONING"}},
          {"JEVBRIDGE_PI_MODEL", "", "PROVIDER/MODEL, in place of the model and its URL"},
          {"OPENROUTER_API_KEY", "", "the key when the agent's URL is OpenRouter's", {}, hidden},
          {"OPENAI_API_KEY", "", "the same for OpenAI", {}, hidden},
          {"ANTHROPIC_API_KEY", "", "the same for Anthropic", {}, hidden},
          {"GOOGLE_API_KEY", "", "the same for Google", {}, hidden, {"GEMINI_API_KEY"}},
          {"DEEPSEEK_API_KEY", "", "the same for DeepSeek", {}, hidden},
      },
      "JEVBRIDGE_AGENT_");
}

Rows browserRows() {
  using Browser = core::BrowserSettings;
  return {
      {"JEVBRIDGE_BROWSER", "", "chromium launches, chrome attaches, cloud rents a browser"},
      {"JEVBRIDGE_CHROME_EXECUTABLE", "the first one found", "the browser to launch",
       browserText(&Browser::executable), trustedOnly},
      {"JEVBRIDGE_CHROME_ARGS", "", "more arguments for it, between spaces",
       [](Settings& s, const Given& given) { s.browser.extraArguments = given.list(" \t\r\n"); },
       trustedOnly},
      {"JEVBRIDGE_CHROME_PROFILE_DIR", "a fresh one", "its user data folder",
       [](Settings& s, const Given& given) { s.browser.profileDir = pathOf(s, given); },
       trustedOnly},
      {"JEVBRIDGE_DISPLAY", "headless", "headless, visible or xvfb"},
      {"JEVBRIDGE_HEADLESS", "on", "off is the same as a visible display"},
      {"JEVBRIDGE_SANDBOX", "on", "off where the system forbids Chromium's sandbox",
       [](Settings& s, const Given& given) { s.browser.sandbox = given.flag(); }, trustedOnly},
      {"JEVBRIDGE_CDP_URL",
       "",
       "attach to the browser at this http, https, ws or wss URL; auto finds your own",
       {},
       hidden | trustedOnly},
      {"BROWSER_USE_API_KEY",
       "",
       "use a Browser Use Cloud browser, unless another is chosen",
       {},
       hidden},
      {"BROWSER_USE_BASE_URL", Browser().cloudBaseUrl, "its API", {}, trustedOnly},
      {"BROWSER_USE_PROFILE_ID", "", "its profile", browserText(&Browser::cloudProfileId),
       trustedOnly},
      {"BROWSER_USE_PROXY_COUNTRY", "", "its proxy's country code",
       browserText(&Browser::cloudProxyCountry)},
  };
}

Rows boundaryRows() {
  return {
      {"JEVBRIDGE_ALLOWED_DOMAINS", "any", "the only sites to visit: host, *.host or *"},
      {"JEVBRIDGE_PROHIBITED_DOMAINS", "", "hosts that no request may reach"},
      {"JEVBRIDGE_ALLOW_PRIVATE", "", "private hosts that a model may open over MCP",
       setsList(&Settings::allowPrivate), trustedOnly},
      {"JEVBRIDGE_SECRET_DOMAINS_<NAME>", "", "the only hosts where that secret may be typed"},
      {"JEVBRIDGE_SECRET_<NAME>", "", "a secret, which a goal calls {NAME}", {}, hidden},
      {"JEVBRIDGE_PROXY", "", "the browser's proxy",
       [](Settings& s, const Given& given) { s.proxy = given.text; }, hidden | trustedOnly},
      {"JEVBRIDGE_PROXY_BYPASS", "", "hosts reached without it", setsList(&Settings::proxyBypass),
       trustedOnly},
      {"JEVBRIDGE_HOST_MAPPINGS", "", "HOST=ADDRESS pairs that stand in for DNS",
       [](Settings& s, const Given& given) { s.hostMappings = given.pairs(); }, trustedOnly},
      {"JEVBRIDGE_CA_CERT", "", "a PEM file with one more authority for the browser to trust",
       [](Settings& s, const Given& given) { s.caCert = pathOf(s, given); }, trustedOnly},
      {"JEVBRIDGE_IGNORE_HTTPS_ERRORS", "off", "the browser accepts any certificate",
       setsFlag(&Settings::ignoreHttpsErrors), trustedOnly},
  };
}

Rows runRows() {
  return {
      {"JEVBRIDGE_WORKSPACE", "~/.local/state/jevbridge",
       "holds audit logs, downloads and screenshots",
       [](Settings& s, const Given& given) { s.workspace = pathOf(s, given); }},
      {"JEVBRIDGE_KEEP_LOGS_DAYS", fmt::to_string(Settings().keepLogsDays),
       "how long the log of a routine run stays; 0 for ever",
       [](Settings& s, const Given& given) {
         s.keepLogsDays = static_cast<int>(given.wholeNumber(0, 36'500));
       },
       trustedOnly},
      {"JEVBRIDGE_RECORD", "off", "keep a screenshot for each step", setsFlag(&Settings::record)},
      numeric("JEVBRIDGE_MAX_STEPS", &Settings::maxSteps, 1, mostSteps, "actions in a run"),
      numeric("JEVBRIDGE_TIMEOUT_MS", &Settings::timeoutMs, 1, longestMs, "time for a run"),
      numeric("JEVBRIDGE_MAX_COST_USD", &Settings::maxCostUsd, 0, mostUsd,
              "what a run may spend on models"),
      {"JEVBRIDGE_PLAIN", "on", "read plain words by rule before any model",
       setsFlag(&Settings::plain)},
      numeric("JEVBRIDGE_JEV_MAX_STEPS", &Settings::jevMaxSteps, 1, mostSteps,
              "actions before Jev hands over"),
      numeric("JEVBRIDGE_MAX_STALE", &Settings::maxStale, 1, 1000,
              "stale decisions in a row before a hand-over"),
      numeric("JEVBRIDGE_MAX_NO_PROGRESS", &Settings::maxNoProgress, 1, 1000,
              "fruitless actions in a row before a hand-over"),
      numeric("JEVBRIDGE_VERIFY_MIN_CONFIDENCE", &Settings::verifyMinConfidence, 0, 1,
              "the verifying model's least confidence"),
      numeric("JEVBRIDGE_VERIFY_MIN_PROBABILITY", &Settings::verifyMinProbability, 0, 1,
              "its least probability that the goal is met"),
      numeric("JEVBRIDGE_SCRIPT_TIMEOUT_MS", &Settings::scriptTimeoutMs, 1, longestMs,
              "time for an approved script", {"JEVBRIDGE_CELL_TIMEOUT_MS"}),
      numeric("JEVBRIDGE_CLEANUP_MS", &Settings::cleanupMs, 1, longestMs,
              "time for closing down after a run; a browser silent for as long is replaced"),
      numeric("JEVBRIDGE_APPROVAL_TIMEOUT_MS", &Settings::approvalTimeoutMs, 1, longestMs,
              "then an unanswered approval is declined", {"JEVBRIDGE_MCP_APPROVAL_TIMEOUT_MS"}),
      numeric("JEVBRIDGE_SESSION_TTL_MS", &Settings::sessionTtlMs, 1, longestMs,
              "then an idle session closes", {"JEVBRIDGE_MCP_SESSION_TTL_MS"}),
      numeric("JEVBRIDGE_MAX_SESSIONS", &Settings::maxSessions, 1, 1000,
              "sessions kept open between calls", {"JEVBRIDGE_MCP_MAX_SESSIONS"}),
  };
}

/// The MCP server reads these from the `settings` request; here they are only checked.
Rows serverRows() {
  return {
      {"JEVBRIDGE_MCP_APPROVALS", "ask",
       "who approves: ask (a person if possible), person or caller",
       [](Settings&, const Given& given) {
         given.oneOf({"ask", "person", "caller"});
       },
       trustedOnly},
      {"JEVBRIDGE_MCP_FOLDERS",
       "",
       "more folders whose files a model may name, between commas",
       {},
       trustedOnly},
      {"JEVBRIDGE_MCP_WAIT_MS", "45000", "then a call returns a handle to go on with",
       [](Settings&, const Given& given) { given.wholeNumber(1, longestMs); }},
  };
}

Rows unsupportedRows() {
  return {
      {"JEVBRIDGE_TELEMETRY", "off", "refused when on: there is no telemetry",
       mustBeOff("jevbridge has no telemetry")},
      {"JEVBRIDGE_HIGHLIGHT", "off", "refused when on: nothing is drawn on the page",
       mustBeOff("jevbridge draws nothing on the page")},
      {"JEVBRIDGE_APPROVE_CHROME_CONNECTION", "off",
       "refused when on: a person answers Chrome's prompt",
       mustBeOff("answer Chrome's prompt about remote debugging yourself")},
  };
}

/// The bridge's prefix is read as ours.
std::string withOurPrefix(std::string_view variable) {
  constexpr std::string_view bridge = "BUJB_";
  if (!variable.starts_with(bridge)) return std::string(variable);
  return "JEVBRIDGE_" + std::string(variable.substr(bridge.size()));
}

bool isInFamily(std::string_view name, std::string_view family) {
  if (!family.ends_with(familyMark)) return false;
  family.remove_suffix(familyMark.size());
  return name.size() > family.size() && name.starts_with(family);
}

const Setting* rowFor(std::string_view name) {
  for (const Setting& row : settingsTable()) {
    if (row.name == name || isInFamily(name, row.name)) return &row;
    if (std::ranges::find(row.aliases, name) != row.aliases.end()) return &row;
  }
  return nullptr;
}

std::vector<std::string> allSpellings() {
  std::vector<std::string> names;
  for (const Setting& row : settingsTable()) {
    names.push_back(row.name);
    names.insert(names.end(), row.aliases.begin(), row.aliases.end());
  }
  return names;
}

}  // namespace

const std::vector<Setting>& settingsTable() {
  static const Rows table = [] {
    const std::pair<const char*, Rows> groups[] = {
        {"The System One model", systemOneRows()},  {"The text model", textModelRows()},
        {"The fallback agent", agentRows()},        {"The browser", browserRows()},
        {"Boundaries and secrets", boundaryRows()}, {"Runs and sessions", runRows()},
        {"The MCP server", serverRows()},           {"Not supported", unsupportedRows()},
    };
    Rows all;
    for (const auto& [group, rows] : groups) {
      for (const Setting& row : rows) all.emplace_back(row).group = group;
    }
    return all;
  }();
  return table;
}

std::string tableName(std::string_view variable) {
  std::string name = withOurPrefix(variable);
  const Setting* row = rowFor(name);
  if (!row) return {};
  return row->name.ends_with(familyMark) ? name : row->name;
}

const Setting& settingNamed(std::string_view name) {
  return *rowFor(name);
}

bool looksMisspelt(std::string_view variable) {
  const std::string name = withOurPrefix(core::utf8Prefix(variable, 64));
  // Other programs own the providers' variables and their neighbours.
  if (!name.starts_with("JEV") && !name.starts_with("TYPESAFE") &&
      !name.starts_with("TEXT_MODEL")) {
    return false;
  }
  return std::ranges::any_of(
      allSpellings(), [&](const auto& known) { return core::editDistance(name, known) <= 2; });
}

std::string settingSuggestion(std::string_view variable) {
  std::string nearest = core::suggestion(withOurPrefix(variable), allSpellings());
  return nearest.ends_with("?)") ? nearest : " (`jevbridge help settings` lists them)";
}

}  // namespace jevbridge::setup
