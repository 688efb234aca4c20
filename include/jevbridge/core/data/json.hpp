#pragma once

#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cmath>
#include <string>
#include <string_view>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/text/text.hpp>

namespace jevbridge {
namespace json = boost::json;
}

namespace jevbridge::core {

inline constexpr std::size_t maxJsonDepth = 512;

inline std::string nestedTooDeeply(std::string_view what) {
  return fmt::format("{} is nested more than {} levels deep", what, maxJsonDepth);
}

/// Parses `text`, or throws an `Error` of `kind` that calls it `what`.
inline json::value parseJson(std::string_view text, std::string_view what,
                             ErrorKind kind = ErrorKind::usage) {
  json::parse_options options;
  options.max_depth = maxJsonDepth;
  boost::system::error_code failure;
  json::value parsed = json::parse(text, failure, {}, options);
  if (!failure) return parsed;
  if (failure == json::error::too_deep) throw Error(kind, nestedTooDeeply(what));
  throw Error(kind, fmt::format("{} is not valid JSON: {}", what,
                                wellFormed(text) == text ? failure.message() : "it is not UTF-8"));
}

/// Refuses numbers such as 1e999, which Boost reads as infinite, and 0e999, which it reads as NaN.
inline void requireFinite(const json::value& value, std::string_view what) {
  if (value.is_double() && !std::isfinite(value.get_double()))
    throw usageError(fmt::format("{} has a number that is out of range", what));
  if (const auto* items = value.if_array()) {
    for (const auto& item : *items) requireFinite(item, what);
  } else if (const auto* members = value.if_object()) {
    for (const auto& member : *members) requireFinite(member.value(), what);
  }
}

/// JSON from a caller, in which every number must be finite.
inline json::value parseFiniteJson(std::string_view text, std::string_view what) {
  json::value value = parseJson(text, what);
  requireFinite(value, what);
  return value;
}

inline void appendJsonString(std::string& out, std::string_view text) {
  out += '"';
  const bool ascii =
      std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  const std::string repaired = ascii ? std::string() : wellFormed(text);
  if (!ascii) text = repaired;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c != '"' && c != '\\' && static_cast<unsigned char>(c) >= 0x20) continue;
    out += text.substr(copied, at - copied);
    copied = at + 1;
    if (c == '"' || c == '\\' || c == '\n') {
      (out += '\\') += c == '\n' ? 'n' : c;
    } else {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    }
  }
  (out += text.substr(copied)) += '"';
}

inline void appendJson(std::string& out, const json::value& value) {
  const char* separator = "";
  switch (value.kind()) {
    case json::kind::object:
      out += '{';
      for (const auto& member : value.get_object()) {
        appendJsonString(out += std::exchange(separator, ","), member.key());
        appendJson(out += ':', member.value());
      }
      out += '}';
      return;
    case json::kind::array:
      out += '[';
      for (const auto& item : value.get_array()) {
        appendJson(out += std::exchange(separator, ","), item);
      }
      out += ']';
      return;
    case json::kind::string:
      return appendJsonString(out, value.get_string());
    case json::kind::double_:
      out += std::isfinite(value.get_double()) ? fmt::to_string(value.get_double()) : "null";
      return;
    case json::kind::int64:
      out += std::to_string(value.get_int64());
      return;
    case json::kind::uint64:
      out += std::to_string(value.get_uint64());
      return;
    case json::kind::bool_:
      out += value.get_bool() ? "true" : "false";
      return;
    case json::kind::null:
      out += "null";
  }
}

/// Adds `members` to an object that `out` has begun and not yet closed.
inline void appendMembers(std::string& out, const json::object& members) {
  for (const auto& member : members) {
    appendJsonString(out += ',', member.key());
    appendJson(out += ':', member.value());
  }
}

/// Always valid JSON. Boost's writer passes bad UTF-8 and NaN through, and spells 0.5 as 5E-1.
inline std::string jsonText(const json::value& value) {
  std::string out;
  appendJson(out, value);
  return out;
}

// Lenient readers for other programs' messages: a missing or mistyped member reads as empty.

inline std::string stringAt(const json::object& object, std::string_view key) {
  const auto* member = object.if_contains(key);
  return member && member->is_string() ? std::string(member->get_string()) : std::string();
}

inline double numberAt(const json::object& object, std::string_view key, double absent = 0) {
  const auto* member = object.if_contains(key);
  return member && member->is_number() ? member->to_number<double>() : absent;
}

inline bool flagAt(const json::object& object, std::string_view key) {
  const auto* member = object.if_contains(key);
  return member && member->is_bool() && member->get_bool();
}

inline const json::object& objectAt(const json::object& object, std::string_view key) {
  static const json::object empty;
  const auto* member = object.if_contains(key);
  return member && member->is_object() ? member->get_object() : empty;
}

inline const json::array& arrayAt(const json::object& object, std::string_view key) {
  static const json::array empty;
  const auto* member = object.if_contains(key);
  return member && member->is_array() ? member->get_array() : empty;
}

}  // namespace jevbridge::core
