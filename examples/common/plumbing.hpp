#pragma once

// JSON, text and errors for the programs, which see only the library's public interface.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/raw.hpp>

namespace jevbridge {
namespace json = boost::json;
}

namespace jevbridge::app {

inline Error usageError(const std::string& message) {
  return {"usage", message};
}
inline Error environmentError(const std::string& message) {
  return {"environment", message};
}
inline Error runtimeError(const std::string& message) {
  return {"runtime", message};
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text);
std::string asciiLower(std::string_view text);
/// The parts of `text` between `separator`s, without the empty ones.
std::vector<std::string_view> piecesOf(std::string_view text, char separator = ' ');
/// The longest start of `text` within `maxBytes` that ends on a whole code point.
std::string_view utf8Prefix(std::string_view text, std::size_t maxBytes);
/// `text`, cut with an ellipsis where it is longer.
std::string shortened(std::string_view text, std::size_t maxBytes);
/// `text` with U+FFFD for each byte that is not UTF-8.
std::string wellFormed(std::string_view text);
/// " (did you mean …?)" with the known name nearest to a misspelt one; else all the known names.
std::string suggestion(std::string_view unknown, const std::vector<std::string>& known);
/// Unguessable.
std::string randomHex(std::size_t digits);

/// Less any byte order mark. Failures are errors of `kind`.
std::string readTextFile(const std::string& path, std::size_t maxBytes, const char* kind);

/// An error calls the text `what`.
/// The library's own limit. An answer of the library's has two more around a value that reaches it.
constexpr unsigned mostJsonLevels = 512;
json::value parseJson(std::string_view text, std::string_view what,
                      unsigned mostLevels = mostJsonLevels + 2);
/// JSON that a person wrote, as the library reads it.
json::value parseWrittenJson(std::string_view text, std::string_view what, const char* kind);
/// Always valid JSON. Boost's writer passes bad UTF-8 through, and spells 0.5 as 5E-1.
std::string jsonText(const json::value& value);

// A missing or mistyped member reads as empty.

std::string stringAt(const json::object& object, std::string_view key);
double numberAt(const json::object& object, std::string_view key, double absent = 0);
bool flagAt(const json::object& object, std::string_view key);
const json::object& objectAt(const json::object& object, std::string_view key);
const json::array& arrayAt(const json::object& object, std::string_view key);

}  // namespace jevbridge::app
