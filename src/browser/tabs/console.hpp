#pragma once

#include <string>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::browser {

/// A `Runtime.RemoteObject` as a console would show it.
inline std::string remoteText(const json::object& remote) {
  const auto* value = remote.if_contains("value");
  if (value) return value->is_string() ? std::string(value->get_string()) : core::jsonText(*value);
  return core::stringAt(remote, remote.contains("description") ? "description" : "type");
}

/// The message of a `Runtime.ExceptionDetails`, without its stack.
inline std::string exceptionText(const json::object& details) {
  std::string text = remoteText(core::objectAt(details, "exception"));
  if (text.empty()) text = core::stringAt(details, "text");
  return text.substr(0, text.find("\n    at "));
}

/// The line that a `Runtime.consoleAPICalled` event prints.
inline std::string consoleText(const json::object& event) {
  std::string text;
  for (const auto& argument : core::arrayAt(event, "args")) {
    text += (text.empty() ? "" : " ") + remoteText(argument.as_object());
  }
  return text;
}

}  // namespace jevbridge::browser
