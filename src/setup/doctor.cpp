#include "setup/doctor.hpp"

#include <unistd.h>

#include <filesystem>

#include <jevbridge/core/data/codec.hpp>

#include "os/system.hpp"
#include "setup/task_reader.hpp"

namespace jevbridge::setup {
namespace {

using core::Mode;

struct Finding {
  std::string name;
  bool passed = false;
  std::string detail;
  /// A task in this mode cannot start without it.
  bool required = false;
};
BOOST_DESCRIBE_STRUCT(Finding, (), (name, passed, detail, required))

Mode modeOf(const json::object& params) {
  for (const auto& member : params) {
    if (member.key() == "mode") continue;
    throw core::usageError(
        fmt::format("doctor takes only \"mode\", not \"{}\"", core::shortened(member.key(), 60)));
  }
  return readTask(params).mode;
}

std::string browserDetail(const core::BrowserSettings& browser, const json::object& version) {
  const std::string product = core::stringAt(version, "product");
  if (browser.cloud || !browser.cdpUrl.empty()) {
    return fmt::format("{} answered {}; its sandbox, proxy and extensions were not checked",
                       product, browser.cloud ? "in Browser Use Cloud" : "when attached to");
  }
  const bool sandboxed = browser.sandbox && ::geteuid() != 0;
  return fmt::format("{} started, {}, sandbox {}", product, core::nameOf(browser.display),
                     sandboxed ? "on" : "off");
}

Async<Finding> browserFinding(Scope& scope, const DoctorAccess& access) {
  Finding finding{"browser", false, "", true};
  try {
    const json::object version = co_await access.probeBrowser(scope);
    finding.detail = browserDetail(access.settings.browser, version);
    finding.passed = true;
  } catch (const core::Error& error) {
    finding.detail = error.what();
  }
  co_return finding;
}

/// Makes nothing: a workspace that does not exist yet is judged by the folder it would be made in.
Finding workspaceFinding(const std::string& workspace) {
  std::error_code ignored;
  std::filesystem::path nearest = workspace;
  while (!exists(nearest, ignored) && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (is_directory(nearest, ignored) && ::access(nearest.c_str(), W_OK | X_OK) == 0) {
    return {"workspace", true, workspace, true};
  }
  return {"workspace", false,
          fmt::format("cannot write in {}; choose another folder with --workspace or "
                      "JEVBRIDGE_WORKSPACE",
                      nearest.string()),
          true};
}

Finding modelFinding(std::string name, const core::ModelSettings& model, std::string_view remedy,
                     bool required) {
  if (!model.configured()) {
    return {std::move(name), false, fmt::format("not set up; {}", remedy), required};
  }
  return {std::move(name), true,
          fmt::format("{} at {}, {}; only a live check contacts it", model.model,
                      model.endpoint.substr(0, model.endpoint.find('?')),
                      model.apiKey.empty() ? "with no key" : "with a key"),
          required};
}

std::vector<Finding> rungFindings(const core::Settings& settings, Mode mode) {
  std::vector<Finding> found = {{"steps", true, "goals written as steps need no model"}};
  if (mode == Mode::hybrid || mode == Mode::fast) {
    found.push_back(modelFinding("jev", settings.systemOne,
                                 "set TYPESAFE_API_KEY for goals that no rule can read",
                                 mode == Mode::fast));
    found.push_back(modelFinding("text", settings.text,
                                 "set TEXT_MODEL_API_KEY to write text that no value supplies",
                                 false));
  }
  if (mode == Mode::hybrid || mode == Mode::agent) {
    found.push_back(modelFinding(
        "agent", settings.agent,
        "set OPENROUTER_API_KEY or JEVBRIDGE_AGENT_BASE_URL for a fallback", mode == Mode::agent));
  }
  return found;
}

json::value reportOf(const DoctorAccess& access, Mode mode, Finding browser) {
  const core::Settings& settings = access.settings;
  std::vector<Finding> checks = {std::move(browser), workspaceFinding(settings.workspace)};
  const bool starts = checks[0].passed && checks[1].passed;
  if (settings.browser.cloud || !settings.browser.cdpUrl.empty()) {
    checks.push_back({"guard", false,
                      "in a browser that jevbridge did not launch, requests are checked by "
                      "interception only: WebSockets, WebRTC and service workers are not checked, "
                      "and a name may resolve differently there"});
  }
  for (Finding& rung : rungFindings(settings, mode)) checks.push_back(std::move(rung));
  for (const std::string& note : settings.notes) checks.push_back({"settings", false, note});

  json::array blockers;
  for (const Finding& check : checks) {
    if (check.required && !check.passed) blockers.emplace_back(check.name + ": " + check.detail);
  }
  const bool fast = starts && settings.systemOne.configured();
  const bool agent = starts && settings.agent.configured();
  const bool degraded = mode == Mode::hybrid && !(fast && agent);
  const char* readiness = degraded ? "partial" : "ready";
  return {{"status", blockers.empty() ? readiness : "not_ready"},
          {"mode", core::nameOf(mode)},
          {"platform", os::platform()},
          {"legs", {{"steps", starts}, {"fast", fast}, {"pi", agent}}},
          {"blockers", blockers},
          {"checks", core::toJson(checks)},
          {"config", access.report}};
}

}  // namespace

Async<json::value> doctor(Scope& scope, DoctorAccess access, json::object params) {
  const Mode mode = modeOf(params);
  Finding browser = co_await browserFinding(scope, access);
  co_return reportOf(access, mode, std::move(browser));
}

}  // namespace jevbridge::setup
