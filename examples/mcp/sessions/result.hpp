#pragma once

// What a tool answers. Hosts show a model either the text or the structured form, so the text is
// made from the structure and neither has more than the other.

#include <initializer_list>
#include <string>
#include <vector>

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

/// For one form. Both together, with their envelope, stay under 10 kB.
inline constexpr std::size_t formBytes = 4500;
inline constexpr std::size_t dataBytes = 2400;

struct Result {
  std::string text;
  json::object structured;
  bool isError = false;
  /// `mimeType` and `data`, or empty.
  json::object image;

  json::object toJson() const;
};

/// `facts` as lines under `headline`, with all that a page could have written marked as untrusted.
/// Empty members are dropped, and all but the page's text and "data" are shortened if need be.
Result report(const std::string& headline, json::object facts);

/// The bytes that are left for the page's text beside `facts`.
std::size_t roomBeside(const json::object& facts);

/// The whole lines at the start of `text` that take at most `bytes` as JSON.
std::string_view fitted(std::string_view text, std::size_t bytes);

/// `facts`, with its longest texts and lists cut until it takes at most `bytes`.
json::object bounded(json::object facts, std::size_t bytes);

/// Those of `keys` that `source` has.
json::object picked(const json::object& source, std::initializer_list<std::string_view> keys);

inline json::array listOf(const std::vector<std::string>& texts) {
  return json::array(texts.begin(), texts.end());
}

}  // namespace jevbridge::mcp
