#pragma once

// The parts of an outcome, in words.

#include <algorithm>
#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::app {

inline std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

inline std::string inQuotes(std::string_view text) {
  return fmt::format("\"{}\"", core::shortened(text, 80));
}

inline std::vector<std::string> textsAt(const json::object& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const auto& item : core::arrayAt(object, key)) texts.emplace_back(item.as_string());
  return texts;
}

template <class Describe>
std::vector<std::string> describedAt(const json::object& object, std::string_view key,
                                     Describe describe) {
  std::vector<std::string> texts;
  for (const auto& item : core::arrayAt(object, key)) texts.push_back(describe(item.as_object()));
  return texts;
}

/// A history entry, worded like the step that would make it.
inline std::string actionText(const json::object& entry) {
  const std::string operation = core::stringAt(entry, "operation");
  const std::string name = core::stringAt(entry, "valueName");
  const std::string text = core::stringAt(entry, "textSummary");
  const std::string label = core::stringAt(entry, "label");
  const bool hasText = !name.empty() || !text.empty();
  std::string words = spaced(operation);
  if (hasText) words += " " + (name.empty() ? inQuotes(text) : "{" + name + "}");
  if (label.empty() || label == text) return words;
  if (hasText) words += operation == "type" ? " into" : " in";
  return words + " " + inQuotes(label);
}

/// The held request of an approval: its method and URL, then a line for each field.
inline std::vector<std::string> requestLines(const json::object& approval) {
  const json::object& request = core::objectAt(approval, "request");
  if (request.empty()) return {};
  std::vector<std::string> lines{core::stringAt(request, "method") + " " +
                                 core::stringAt(request, "url")};
  const json::object& fields = core::objectAt(request, "fields");
  lines.reserve(fields.size() + 1);
  for (const auto& field : fields)
    lines.push_back(std::string(field.key()) + " = " + core::stringAt(fields, field.key()));
  return lines;
}

inline std::string mentionText(const json::object& mention) {
  const std::string context = core::stringAt(mention, "context");
  return fmt::format("{} {}{}", core::stringAt(mention, "role"),
                     inQuotes(core::stringAt(mention, "name")),
                     context.empty() ? "" : " near " + inQuotes(context));
}

}  // namespace jevbridge::app
