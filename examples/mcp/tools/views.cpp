#include "mcp/tools/views.hpp"

#include "common/wording.hpp"

namespace jevbridge::mcp {
namespace {

using app::describedAt;
using core::arrayAt;
using core::objectAt;
using core::stringAt;

std::string controlLine(const json::object& control) {
  const std::string value = stringAt(control, "value");
  return fmt::format("[{} {} {}{}{}]", stringAt(control, "ref"), stringAt(control, "role"),
                     app::inQuotes(stringAt(control, "name")),
                     value.empty() ? "" : " = " + app::inQuotes(value), stateWords(control));
}

json::array changeLines(const json::object& changes) {
  std::vector<std::string> lines = describedAt(changes, "controls", controlLine);
  for (const auto& line : app::textsAt(changes, "added")) lines.push_back("+ " + line);
  for (const auto& line : app::textsAt(changes, "removed")) lines.push_back("- " + line);
  if (changes.contains("omitted")) {
    lines.push_back(fmt::format("… {} more", core::numberAt(changes, "omitted")));
  }
  return listOf(lines);
}

std::string adviceAfter(const Errand& errand, const std::string& result) {
  if (result == "stopped_by_approval") return errand.adviceOnRefusal();
  if (result == "stale") return "Take a new snapshot and use its refs.";
  if (result == "obstructed") return "Deal with what is in the way, then try again.";
  if (result == "forbidden") return "Do not try again; tell the user what was refused.";
  return "Look at the page for what took effect before you try again.";
}

}  // namespace

Result failure(std::string_view status, const std::string& message) {
  const std::string error = core::shortened(message, 2000);
  return {error, {{"status", status}, {"error", error}}, true};
}

Result pause(const Errand& errand, json::object facts) {
  facts["url"] = errand.progress.url;
  const std::string headline =
      fmt::format("{} {} after {} action(s)", stringAt(errand.order, "tool"),
                  stringAt(facts, "status"), errand.progress.history.size());
  return report(headline, std::move(facts));
}

json::array problemsOf(const json::object& answer) {
  return listOf(describedAt(answer, "notices", [](const json::object& notice) {
    return app::spaced(stringAt(notice, "kind")) + ": " + stringAt(notice, "text");
  }));
}

json::array tabLines(const json::array& tabs) {
  return listOf(describedAt({{"tabs", tabs}}, "tabs", [](const json::object& tab) {
    return fmt::format("{}{} {} {}", stringAt(tab, "id"),
                       core::flagAt(tab, "active") ? " (active)" : "",
                       app::inQuotes(stringAt(tab, "title")), stringAt(tab, "url"));
  }));
}

json::array downloadPaths(const json::object& answer) {
  return listOf(describedAt(answer, "downloads",
                            [](const json::object& file) { return stringAt(file, "path"); }));
}

std::string stateWords(const json::object& control) {
  std::string words;
  for (const char* state : {"checked", "selected", "expanded", "disabled", "required", "invalid"}) {
    if (core::flagAt(control, state)) (words += ' ') += state;
  }
  return words;
}

json::object factsOfAction(const Errand& errand, const json::object& answer) {
  const std::string result = stringAt(answer, "result");
  json::object facts = picked(answer, {"detail", "url", "title", "dialog"});
  facts["status"] = result == "done" ? "ok" : result;
  const json::object& changes = objectAt(answer, "changes");
  facts["changes"] = changeLines(changes);
  if (core::flagAt(changes, "navigated")) facts["navigated"] = true;
  facts["problems"] = problemsOf(answer);
  facts["downloads"] = downloadPaths(answer);
  if (arrayAt(answer, "tabs").size() > 1) facts["tabs"] = tabLines(arrayAt(answer, "tabs"));
  if (result != "done") facts["next"] = adviceAfter(errand, result);
  return facts;
}

Result actionReport(const std::string& tool, json::object facts) {
  const std::string status = stringAt(facts, "status");
  Result result = report(tool + " " + status, std::move(facts));
  result.isError = status != "ok";
  return result;
}

json::object callersTask(Policy& policy, const json::object& arguments, double maxSteps) {
  json::object task = picked(arguments, {"goal", "values", "verifiers"});
  task["mode"] = "fast";
  task["suppliedTextOnly"] = true;
  task["keepSession"] = true;
  task["maxSteps"] = policy.within("JEVBRIDGE_MAX_STEPS", maxSteps);
  return task;
}

}  // namespace jevbridge::mcp
