#pragma once

#include <map>
#include <optional>
#include <string>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::core {

/// What an audit log's records say of their run, which may have been cut off at any of them.
struct LogReplay {
  /// By step, the history entries of the actions that may have reached the page.
  std::map<double, json::object> actions;
  std::optional<json::object> end;
  double costUsd = 0;

  /// Takes one line, and gives what it holds: null if that is no JSON.
  json::value take(std::string_view line) {
    boost::system::error_code invalid;
    json::value parsed = json::parse(line, invalid, {}, {.max_depth = maxJsonDepth});
    if (!parsed.is_object()) return parsed;
    const json::object& record = parsed.get_object();
    const std::string type = stringAt(record, "type");
    const std::string phase = stringAt(record, "phase");
    const double step = numberAt(record, "step");
    costUsd += numberAt(record, "costUsd");
    if (type == "run_end") end = record;
    if (type == "execution") (actions[step] = record)["effectUncertain"] = true;
    if (type != "execution_phase" || !actions.contains(step)) return parsed;
    actions[step]["executionPhase"] = phase;
    actions[step]["effectUncertain"] = phase != "observed";
    if (const std::string detail = stringAt(record, "detail"); !detail.empty()) {
      actions[step]["error"] = detail;
    }
    if (phase == "preflight_failed") actions.erase(step);
    return parsed;
  }

  json::array uncertainActions() const {
    json::array uncertain;
    for (const auto& [step, action] : actions) {
      if (flagAt(action, "effectUncertain")) uncertain.push_back(action);
    }
    return uncertain;
  }
};

}  // namespace jevbridge::core
