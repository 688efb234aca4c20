#include "mcp/tools/views.hpp"

#include "common/wording.hpp"

namespace jevbridge::mcp {
namespace {

std::string controlLine(const json::object& control) {
  const std::string value = stringAt(control, "value");
  return fmt::format("[{} {} {}{}{}]", stringAt(control, "ref"), stringAt(control, "role"),
                     inQuotes(stringAt(control, "name")),
                     value.empty() ? "" : " = " + inQuotes(value), stateWords(control));
}

json::array changeLines(const json::object& changes) {
  std::vector<std::string> lines = describedAt(changes, "controls", controlLine);
  for (const auto& line : textsAt(changes, "added")) lines.push_back("+ " + line);
  for (const auto& line : textsAt(changes, "removed")) lines.push_back("- " + line);
  if (changes.contains("omitted")) {
    lines.push_back(fmt::format("… {} more", numberAt(changes, "omitted")));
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

/// A blank `value` and a false `state` mean something only to the types that take them.
json::object withoutFiller(const json::object& verifier) {
  const std::string type = stringAt(verifier, "type");
  json::object kept;
  for (const auto& [key, value] : verifier) {
    const bool meant =
        key == "value" ? type.ends_with("_equals") : key == "state" && type == "checked";
    const bool blank = value == "" || value == 0 || (key == "state" && value.is_bool());
    if (!value.is_null() && (meant || !blank)) kept[key] = value;
  }
  return kept;
}

}  // namespace

Result failure(std::string_view status, const std::string& message) {
  const std::string error = shortened(message, 2000);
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
  std::vector<std::string> lines = describedAt(answer, "problems", [](const json::object& problem) {
    const std::string id = stringAt(problem, "requestId");
    return fmt::format("{}{}: {}", spaced(stringAt(problem, "kind")),
                       id.empty() ? "" : " (" + id + ")", messageText(problem));
  });
  for (const auto& notice : arrayAt(answer, "notices")) {
    const std::string kind = stringAt(notice.as_object(), "kind");
    if (kind == "console_error" || kind == "request_failed") continue;
    lines.push_back(spaced(kind) + ": " + stringAt(notice.as_object(), "text"));
  }
  return listOf(lines);
}

std::string messageText(const json::object& message) {
  std::string text = stringAt(message, "text");
  const double count = numberAt(message, "count");
  if (count > 1) text += fmt::format(" ({} times)", count);
  for (const char* more : {"body", "stack"}) {
    const std::string part = shortened(stringAt(message, more), 400);
    for (const std::string_view line : piecesOf(part, '\n')) (text += " | ") += trimmed(line);
  }
  return text;
}

json::array tabLines(const json::array& tabs) {
  return listOf(describedAt({{"tabs", tabs}}, "tabs", [](const json::object& tab) {
    return fmt::format("{}{} {} {}", stringAt(tab, "id"), flagAt(tab, "active") ? " (active)" : "",
                       inQuotes(stringAt(tab, "title")), stringAt(tab, "url"));
  }));
}

json::array downloadPaths(const json::object& answer) {
  return listOf(describedAt(answer, "downloads",
                            [](const json::object& file) { return stringAt(file, "path"); }));
}

std::string stateWords(const json::object& control) {
  std::string words;
  for (const char* state : {"checked", "selected", "expanded", "disabled", "required", "invalid"}) {
    if (flagAt(control, state)) (words += ' ') += state;
  }
  return words;
}

json::object factsOfAction(const Errand& errand, const json::object& answer) {
  const std::string result = stringAt(answer, "result");
  json::object facts = picked(answer, {"detail", "url", "title", "dialog"});
  facts["status"] = result == "done" ? "ok" : result;
  const json::object& changes = objectAt(answer, "changes");
  facts["changes"] = changeLines(changes);
  if (flagAt(changes, "navigated")) facts["navigated"] = true;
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

json::object shapeOf(const Errand& errand, const json::object& arguments) {
  static const std::vector<std::string> known = {
      "colorScheme", "device",      "geolocation", "headers",  "httpCredentials", "locale",
      "offline",     "permissions", "stubs",       "timezone", "userAgent"};
  const json::object& options = objectAt(arguments, "options");
  for (const auto& option : options) {
    if (std::ranges::count(known, std::string_view(option.key())) > 0) continue;
    throw usageError(fmt::format("Unknown option \"{}\"{}", shortened(option.key(), 60),
                                 suggestion(option.key(), known)));
  }
  if (options.contains("locale") && !errand.session.pageId.empty()) {
    throw usageError("An open browser keeps its locale. Call browser_close first.");
  }
  return options;
}

json::object callersTask(Policy& policy, const json::object& arguments, double maxSteps) {
  json::object task = picked(arguments, {"goal", "values", "verifiers", "extract"});
  json::object files = objectAt(arguments, "files");
  for (auto& file : files) file.value() = policy.uploadableFile(stringAt(files, file.key()));
  if (!files.empty()) task["files"] = files;
  if (auto* verifiers = task.if_contains("verifiers")) {
    for (json::value& each : verifiers->as_array()) each = withoutFiller(each.as_object());
  }
  task["mode"] = "fast";
  task["suppliedTextOnly"] = true;
  task["keepSession"] = true;
  task["maxSteps"] = policy.within("JEVBRIDGE_MAX_STEPS", maxSteps);
  return task;
}

}  // namespace jevbridge::mcp
