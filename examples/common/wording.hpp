#pragma once

// The parts of an outcome, in words.

#include <algorithm>
#include <string>
#include <vector>

#include "common/plumbing.hpp"

namespace jevbridge::app {

inline std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

inline std::string inQuotes(std::string_view text) {
  return fmt::format("\"{}\"", shortened(text, 80));
}

inline std::vector<std::string> textsAt(const json::object& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const auto& item : arrayAt(object, key)) texts.emplace_back(item.as_string());
  return texts;
}

template <class Describe>
std::vector<std::string> describedAt(const json::object& object, std::string_view key,
                                     Describe describe) {
  std::vector<std::string> texts;
  for (const auto& item : arrayAt(object, key)) texts.push_back(describe(item.as_object()));
  return texts;
}

/// A history entry, worded like the step that would make it.
inline std::string actionText(const json::object& entry) {
  const std::string operation = stringAt(entry, "operation");
  const std::string name = stringAt(entry, "valueName");
  std::string text = stringAt(entry, "textSummary");
  const std::string label = stringAt(entry, "label");
  const bool hasText = !name.empty() || !text.empty();
  std::string words = operation == "type" && !hasText ? "clear" : spaced(operation);
  std::string manner = stringAt(entry, "manner");
  std::string link = operation == "type" ? " into" : " in";
  if (manner == "append") link = " to";
  if (manner == "deselect" && text.starts_with("not ")) text.erase(0, 4);
  if (manner == "append" || manner == "deselect") words = std::exchange(manner, "");
  // A click's text says how it was made, such as "with Shift".
  if (operation.ends_with("click") && !text.empty()) {
    manner = text;
  } else if (hasText) {
    words += " " + (name.empty() ? inQuotes(text) : "{" + name + "}");
  }
  if (!label.empty() && label != text) {
    if (operation == "scroll" && manner.empty()) words += " to";
    words += (hasText && manner.empty() ? link : "") + " " + inQuotes(label);
  }
  const std::string row = stringAt(entry, "context");
  if (!row.empty() && !arrayAt(entry, "riskKinds").empty())
    words += " near " + inQuotes(shortened(row, 40));
  return manner.empty() ? words : words + " " + manner;
}

/// The held request of an approval: its method and URL, then a line for each field.
inline std::vector<std::string> requestLines(const json::object& approval) {
  const json::object& request = objectAt(approval, "request");
  if (request.empty()) return {};
  std::vector<std::string> lines{stringAt(request, "method") + " " + stringAt(request, "url")};
  const json::object& fields = objectAt(request, "fields");
  lines.reserve(fields.size() + 1);
  for (const auto& field : fields)
    lines.push_back(std::string(field.key()) + " = " + stringAt(fields, field.key()));
  return lines;
}

/// An outcome's reason, after the file and line that are to blame, if any.
inline std::string placedReason(const json::object& outcome) {
  std::string place = stringAt(outcome, "file");
  if (!place.empty() && outcome.contains("line"))
    place += fmt::format(":{}", numberAt(outcome, "line"));
  return place + (place.empty() ? "" : ": ") + stringAt(outcome, "reason");
}

/// A line for each of the `problems`, and below it the start of its stack or body.
inline std::vector<std::string> problemLines(const json::object& outcome) {
  constexpr std::size_t mostDetails = 4;
  std::vector<std::string> lines;
  for (const auto& item : arrayAt(outcome, "problems")) {
    const json::object& problem = item.as_object();
    const double count = numberAt(problem, "count");
    lines.push_back(fmt::format(
        "the page's {}: {}{}", stringAt(problem, "kind") == "console_error" ? "console" : "request",
        stringAt(problem, "text"), count > 1 ? fmt::format(" ({} times)", count) : ""));
    const std::string more = stringAt(problem, "stack") + stringAt(problem, "body");
    auto details = piecesOf(more, '\n');
    // A body's lines may be short, and say little one by one.
    if (problem.contains("body") && !more.empty()) details = {more};
    details.resize(std::min(details.size(), mostDetails));
    for (const auto detail : details) lines.push_back("  " + shortened(trimmed(detail), 400));
  }
  return lines;
}

inline std::string mentionText(const json::object& mention) {
  const std::string context = stringAt(mention, "context");
  return fmt::format("{} {}{}", stringAt(mention, "role"), inQuotes(stringAt(mention, "name")),
                     context.empty() ? "" : " near " + inQuotes(context));
}

}  // namespace jevbridge::app
