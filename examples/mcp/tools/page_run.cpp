#include "mcp/tools/page_run.hpp"

#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <set>

#include "common/wording.hpp"
#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

constexpr double usualRunSteps = 20;
constexpr std::size_t comparedBytes = 1'000'000;
constexpr std::size_t newsBytes = 2400;

/// `text` with the name of each value in place of the value, wherever that stands as whole words.
std::string withoutValues(std::string text, const json::object& values) {
  const auto inWord = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (const auto& member : values) {
    const std::string value = stringAt(values, member.key());
    const std::string name = fmt::format("{{{}}}", std::string_view(member.key()));
    if (value.size() < 3 || value == "true" || value == "false") continue;
    for (auto at = text.find(value); at != std::string::npos; at = text.find(value, at + 1)) {
      if (inWord(at - 1) || inWord(at + value.size())) continue;
      text.replace(at, value.size(), name);
      at += name.size() - 1;
    }
  }
  return text;
}

std::string actionLine(const json::object& entry) {
  std::string line = actionText(entry);
  if (entry.contains("confidence")) {
    line += fmt::format(" [{}] p={:.2f} confidence={:.2f}", stringAt(entry, "actionId"),
                        numberAt(entry, "probability"), numberAt(entry, "confidence"));
  }
  if (flagAt(entry, "effectUncertain")) line += " (effect uncertain)";
  return entry.contains("error") ? line + ": " + stringAt(entry, "error") : line;
}

json::object factsOfRun(const json::object& outcome) {
  static const std::map<std::string, std::string> renamed = {
      {"completed", "done"}, {"step_limit", "max_steps"}, {"error", "failed"}};
  const std::string status = stringAt(outcome, "status");
  const json::object found = picked(outcome, {"answer", "data", "dataPath", "dataStart"});
  json::object facts{{"status", renamed.contains(status) ? renamed.at(status) : status},
                     {"url", outcome.at("finalUrl")},
                     {"title", outcome.at("title")},
                     {"actions", listOf(describedAt(outcome, "history", actionLine))},
                     {"downloads", downloadPaths(outcome)}};
  facts.insert(found.begin(), found.end());
  if (status == "completed") return facts;
  if (!arrayAt(outcome, "uncertainActions").empty())
    facts["auditLogPath"] = outcome.at("auditLogPath");
  for (const auto& [key, value] : picked(outcome, {"reason", "field", "candidates", "next"})) {
    facts[key] = value;
  }
  return facts;
}

/// Empty if the page cannot be read; a run's outcome stands without it.
Async<json::object> tryOnPage(Errand& errand, std::string method, json::object params) {
  try {
    co_return co_await errand.onPage(method, params);
  } catch (const Error&) {
    co_return json::object();
  }
}

std::string newsIn(const json::object& after, const json::object& before) {
  const std::string now = stringAt(after, "markdown");
  const std::string then = stringAt(before, "markdown");
  const auto earlier = piecesOf(then, '\n');
  std::multiset<std::string_view> unmatched(earlier.begin(), earlier.end());
  auto lines = piecesOf(now, '\n');
  std::erase_if(lines, [&](std::string_view line) { return !unmatched.extract(line).empty(); });
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace

Async<Result> runGoal(Errand& errand, json::object arguments) {
  json::object task =
      callersTask(errand.policy, arguments, numberAt(arguments, "maxSteps", usualRunSteps));
  for (const auto& [key, value] : shapeOf(errand, arguments)) task[key] = value;
  const json::object whole{{"limit", comparedBytes}};
  const json::object before = co_await tryOnPage(errand, "session.read", whole);
  const json::object outcome = co_await errand.runTask(task);
  // With no actions, this only collects the refused requests and the tabs.
  json::object aftermath = co_await tryOnPage(errand, "session.act", json::object());
  const json::object after = co_await tryOnPage(errand, "session.read", whole);

  json::object facts = factsOfRun(outcome);
  json::array problems = arrayAt(outcome, "problems");
  for (const auto& later : arrayAt(aftermath, "problems")) problems.push_back(later);
  aftermath["problems"] = problems;
  facts["problems"] = problemsOf(aftermath);
  if (arrayAt(aftermath, "tabs").size() > 1) facts["tabs"] = tabLines(arrayAt(aftermath, "tabs"));
  const json::object& values = objectAt(arguments, "values");
  facts["reason"] = withoutValues(stringAt(facts, "reason"), values);
  for (json::value& line : facts["actions"].as_array()) {
    line = withoutValues(std::string(line.as_string()), values);
  }
  // Whoever asked for data has no use for the page around it.
  const bool hasData = facts.contains("data") || facts.contains("dataPath");
  const std::string news = hasData ? "" : withoutValues(newsIn(after, before), values);
  const std::string_view shown = fitted(news, std::min(roomBeside(facts), newsBytes));
  facts["newOnPage"] = shown;
  if (shown.size() < news.size())
    facts.emplace("next", "browser_snapshot has the rest of the page.");

  const std::string status = stringAt(facts, "status");
  Result result =
      report(fmt::format("browser_run {} after {} action(s) on {} {}", status,
                         arrayAt(outcome, "history").size(), inQuotes(stringAt(facts, "title")),
                         shortened(stringAt(facts, "url"), 300)),
             facts);
  result.isError = status == "failed";
  co_return result;
}

}  // namespace jevbridge::mcp
