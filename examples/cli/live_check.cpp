#include "cli/live_check.hpp"

#include <array>

#include "cli/follow.hpp"
#include "common/installation.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

struct Rung {
  const char* name;
  const char* leg;
  const char* mode;
};

constexpr std::array rungs = {Rung{"jev", "fast", "fast"}, Rung{"agent", "pi", "agent"}};

/// Goals in prose, so that a model has to do them; the page's text judges the result.
std::vector<json::object> bundledTasks() {
  const auto task = [](const char* name, const char* goal, json::object values, const char* shown) {
    const json::object check = {{"type", "text_contains"}, {"text", shown}};
    return json::object{{"name", name},
                        {"url", bundledFile("demo/index.html").string()},
                        {"goal", goal},
                        {"values", std::move(values)},
                        {"verifiers", json::array(1, check)},
                        {"maxSteps", 12},
                        {"timeoutMs", 120'000},
                        {"maxCostUsd", 0.1}};
  };
  return {
      task("follow a link", "I want to read the rules about luggage.", {}, "Bicycles need"),
      task("search", "Find the trains between the two given cities.",
           {{"departure city", "Basel"}, {"arrival city", "Lyon"}}, "5 trains from Basel to Lyon"),
      task("search with options",
           "Find only direct trains between the given cities, in first class.",
           {{"departure city", "Zurich"}, {"arrival city", "Milan"}},
           "3 direct trains from Zurich to Milan, first class"),
  };
}

json::object trial(const Client& client, const Rung& rung, json::object task) {
  task["mode"] = rung.mode;
  double modelMs = 0;
  const auto timeModels = [&](const json::object& event) {
    if (stringAt(event, "type") == "model") modelMs += numberAt(event, "latencyMs");
  };
  const json::object outcome =
      follow(client.start(task), {nullptr, stringAt(task, "name"), timeModels});
  const json::object& used = objectAt(objectAt(outcome, "budget"), "used");
  const double requests = numberAt(used, "modelRequests");
  return {{"name", task["name"]},
          {"rung", rung.name},
          {"passed", stringAt(outcome, "status") == "completed"},
          {"status", stringAt(outcome, "status")},
          {"reason", stringAt(outcome, "reason")},
          {"durationMs", numberAt(outcome, "durationMs")},
          {"modelRequests", requests},
          {"meanLatencyMs", requests > 0 ? modelMs / requests : 0},
          {"costUsd", numberAt(used, "costUsd")},
          {"auditLogPath", stringAt(outcome, "auditLogPath")}};
}

void showTrial(Terminal& terminal, const json::object& trial) {
  const bool passed = flagAt(trial, "passed");
  terminal.row({passed ? Span{"  ✓ ", Style::good} : Span{"  ✗ ", Style::bad},
                {stringAt(trial, "rung") + ": " + stringAt(trial, "name"), Style::bold}},
               32,
               {{fmt::format("{} · {}, {} each · {}", duration(numberAt(trial, "durationMs")),
                             counted(numberAt(trial, "modelRequests"), "request"),
                             duration(numberAt(trial, "meanLatencyMs")),
                             dollars(numberAt(trial, "costUsd")))}});
  if (passed) return;
  terminal.row({}, 4, {{stringAt(trial, "status") + ": " + stringAt(trial, "reason"), Style::dim}});
}

void block(json::object& report, const std::string& why) {
  report["status"] = "not_ready";
  report["blockers"].as_array().emplace_back("live: " + why);
}

}  // namespace

void addLiveCheck(json::object& report, const Client& client, Terminal* progress) {
  const std::string mode = stringAt(report, "mode");
  json::array trials;
  std::size_t passed = 0;
  double costUsd = 0;
  for (const Rung& rung : rungs) {
    if (!flagAt(objectAt(report, "legs"), rung.leg)) continue;
    if (mode != "hybrid" && mode != rung.mode) continue;
    const std::size_t passedBefore = passed;
    for (const json::object& task : bundledTasks()) {
      const json::object result = trial(client, rung, task);
      if (interrupted()) throw runtimeError("cancelled");
      if (progress) showTrial(*progress, result);
      passed += flagAt(result, "passed") ? 1 : 0;
      costUsd += numberAt(result, "costUsd");
      trials.push_back(result);
    }
    if (passed == passedBefore) report["legs"].as_object()[rung.leg] = false;
  }
  if (trials.empty()) {
    block(report, "there is no model to try");
  } else if (passed == 0) {
    block(report, "no task was completed: " + stringAt(trials.front().as_object(), "reason"));
  } else if (passed < trials.size()) {
    report["status"] = "partial";
  }
  report["live"] = {
      {"passed", passed}, {"total", trials.size()}, {"costUsd", costUsd}, {"tasks", trials}};
}

}  // namespace jevbridge::app
