#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/live_check.hpp"
#include "cli/task_flags.hpp"
#include "cli/views.hpp"
#include "common/client.hpp"

namespace jevbridge::app {
namespace {

Syntax doctorSyntax() {
  Syntax syntax{
      "jevbridge doctor",
      {"[flags]"},
      "Starts the browser, and says which ways of deciding are set up. Exit codes: 0 ready "
      "or partial, 4 not ready.",
      {{"--mode MODE", "judge for hybrid (default), fast, agent or steps"},
       {"--live", "also run three small tasks on each model; spends at most $0.10 a task"},
       jsonFlag()}};
  syntax.add(engineFlags());
  return syntax;
}

/// Settings that no engine can start with are a diagnosis too.
json::object brokenSettingsReport(const std::string& mode, const std::string& complaint) {
  const json::object check = {
      {"name", "settings"}, {"passed", false}, {"detail", complaint}, {"required", true}};
  return {{"status", "not_ready"},
          {"mode", mode},
          {"legs", {{"steps", false}, {"fast", false}, {"pi", false}}},
          {"blockers", json::array(1, json::value("settings: " + complaint))},
          {"checks", json::array(1, check)},
          {"config", json::object()}};
}

void showFindings(Terminal& out, const json::object& report) {
  out.line({{fmt::format("jevbridge {}", version()), Style::bold},
            {fmt::format("  {} mode  {}", stringAt(report, "mode"), stringAt(report, "platform")),
             Style::dim}});
  out.line();
  showChecks(out, arrayAt(report, "checks"));
  out.line();
  for (const auto& [name, setting] : objectAt(report, "config")) {
    out.row({}, 2,
            {{std::string(name), Style::accent},
             {"=" + stringAt(setting.as_object(), "value")},
             {"  from " + stringAt(setting.as_object(), "source"), Style::dim}});
  }
  if (!objectAt(report, "config").empty()) out.line();
}

std::string whatWorks(const json::object& report) {
  const json::object& legs = objectAt(report, "legs");
  const bool fast = flagAt(legs, "fast");
  const bool agent = flagAt(legs, "pi");
  if (stringAt(report, "mode") == "steps" || (!fast && !agent)) {
    return "Steps and plain words run now (`jevbridge help steps`); harder goals need a model.";
  }
  if (report.contains("live")) {
    const json::object& live = objectAt(report, "live");
    return fmt::format("{} of {} live tasks completed, for {}.", numberAt(live, "passed"),
                       numberAt(live, "total"), dollars(numberAt(live, "costUsd")));
  }
  return "`jevbridge doctor --live` tries the models on a few small tasks.";
}

void showVerdict(Terminal& out, const json::object& report) {
  const std::string status = stringAt(report, "status");
  if (status != "not_ready") {
    const Span verdict =
        status == "ready" ? Span{"✓ ready", Style::good} : Span{"! partial", Style::warning};
    return out.row({verdict}, 11, {{whatWorks(report)}});
  }
  out.line({{"✗ not ready", Style::bad}});
  for (const auto& blocker : arrayAt(report, "blockers")) {
    out.row({}, 2, {{std::string(blocker.as_string())}});
  }
}

json::object examine(const Arguments& arguments, Terminal* out) {
  const std::string mode = arguments.has("--mode") ? arguments.text("--mode") : "hybrid";
  std::optional<Client> client;
  json::object report;
  try {
    client.emplace(engineOptions(arguments));
    report = follow(client->request("doctor", {{"mode", mode}}), {nullptr, "starting the browser"});
  } catch (const Error& error) {
    if (error.kind() == "usage") throw usageError(inUsersTerms(error.what(), arguments));
    if (error.kind() != "environment") throw;
    report = brokenSettingsReport(mode, error.what());
  }
  if (out) showFindings(*out, report);
  if (arguments.has("--live") && stringAt(report, "status") != "not_ready") {
    addLiveCheck(report, *client, out);
    if (out && numberAt(objectAt(report, "live"), "total") > 0) out->line();
  }
  return report;
}

}  // namespace

int doctorCommand(const Words& words) {
  const Arguments arguments = parse(doctorSyntax(), words);
  Terminal& out = Terminal::out();
  const bool asJson = arguments.has("--json");
  const json::object report = examine(arguments, asJson ? nullptr : &out);
  if (asJson) {
    out.json(report);
  } else {
    showVerdict(out, report);
  }
  return stringAt(report, "status") == "not_ready" ? exitEnvironment : exitSuccess;
}

}  // namespace jevbridge::app
