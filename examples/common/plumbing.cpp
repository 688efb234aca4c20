#include "common/plumbing.hpp"

#include <utf8proc.h>

#include <array>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <fstream>
#include <numeric>
#include <random>

#include "common/client.hpp"

namespace jevbridge::app {
namespace {

std::size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    for (std::size_t at = 0, diagonal = row[0]++; at < b.size(); ++at) {
      const std::size_t swapped = diagonal + (letter == b[at] ? 0 : 1);
      diagonal = std::exchange(row[at + 1], std::min({row[at + 1] + 1, row[at] + 1, swapped}));
    }
  }
  return row.back();
}

const json::value& memberAt(const json::object& object, std::string_view key) {
  static const json::value absent;
  return object.contains(key) ? object.at(key) : absent;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

std::string asciiLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::vector<std::string_view> piecesOf(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separator, at)) != text.npos;) {
    at += pieces.emplace_back(text.substr(at, text.find(separator, at) - at)).size();
  }
  return pieces;
}

std::string_view utf8Prefix(std::string_view text, std::size_t maxBytes) {
  while (maxBytes > 0 && maxBytes < text.size() && (text[maxBytes] & 0xC0) == 0x80) --maxBytes;
  return text.substr(0, maxBytes);
}

std::string shortened(std::string_view text, std::size_t maxBytes) {
  return std::string(utf8Prefix(text, maxBytes)) + (text.size() > maxBytes ? "…" : "");
}

std::string wellFormed(std::string_view text) {
  std::string clean;
  for (utf8proc_int32_t codePoint = 0; !text.empty();) {
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &codePoint);
    clean += size > 0 ? text.substr(0, size) : "\uFFFD";
    text.remove_prefix(size > 0 ? size : 1);
  }
  return clean;
}

std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
  if (known.empty()) return "";
  const std::string wanted = asciiLower(utf8Prefix(unknown, 64));
  const auto distance = [&](const std::string& name) {
    const std::size_t edits = editsBetween(wanted, asciiLower(name));
    const bool isPart = wanted.size() > 3 && contains(asciiLower(name), wanted);
    return isPart ? std::min<std::size_t>(edits, 2) : edits;
  };
  const std::string nearest = std::ranges::min(known, {}, distance);
  return distance(nearest) < wanted.size() / 2 + 2
             ? fmt::format(" (did you mean \"{}\"?)", nearest)
             : fmt::format(" (known: {})", fmt::join(known, ", "));
}

std::string randomHex(std::size_t digits) {
  std::random_device entropy;
  std::string hex;
  while (hex.size() < digits) hex += fmt::format("{:08x}", entropy());
  return hex.substr(0, digits);
}

std::string readTextFile(const std::string& path, std::size_t maxBytes, const char* kind) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 16384> block{}; file && text.size() <= maxBytes;) {
    text.append(block.data(), file.read(block.data(), block.size()).gcount());
  }
  if (text.size() > maxBytes) {
    throw Error(kind, fmt::format("{} is larger than {} MiB", path, maxBytes >> 20));
  }
  if (file.eof()) return text.substr(text.starts_with("\uFEFF") ? 3 : 0);
  throw Error(kind,
              fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
}

json::value parseJson(std::string_view text, std::string_view what, unsigned mostLevels) {
  boost::system::error_code failure;
  json::value parsed = json::parse(text, failure, {}, {.max_depth = mostLevels});
  if (failure == json::error::too_deep)
    throw usageError(fmt::format("{} is nested more than {} levels deep", what, mostLevels));
  if (failure) throw usageError(fmt::format("{} is not valid JSON: {}", what, failure.message()));
  return parsed;
}

json::value parseWrittenJson(std::string_view text, std::string_view what, const char* kind) {
  if (wellFormed(text) != text) {
    throw Error(kind, fmt::format("{} is not UTF-8 text; save it as UTF-8", what));
  }
  try {
    return bareClient().ask("json.read", {{"text", text}, {"name", what}}).at("value");
  } catch (const Error& error) {
    throw Error(kind, error.what());
  }
}

std::string jsonText(const json::value& value) {
  std::vector<std::string> parts;
  if (const auto* members = value.if_object()) {
    for (const auto& [key, member] : *members)
      parts.push_back(jsonText(key) + ':' + jsonText(member));
    return fmt::format("{{{}}}", fmt::join(parts, ","));
  }
  if (const auto* items = value.if_array()) {
    std::ranges::transform(*items, std::back_inserter(parts), jsonText);
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  if (!value.is_double()) return wellFormed(json::serialize(value));
  return std::isfinite(value.get_double()) ? fmt::to_string(value.get_double()) : "null";
}

std::string stringAt(const json::object& object, std::string_view key) {
  const auto* text = memberAt(object, key).if_string();
  return text ? std::string(*text) : "";
}

double numberAt(const json::object& object, std::string_view key, double absent) {
  const json::value& member = memberAt(object, key);
  return member.is_number() ? member.to_number<double>() : absent;
}

bool flagAt(const json::object& object, std::string_view key) {
  return memberAt(object, key) == json::value(true);
}

const json::object& objectAt(const json::object& object, std::string_view key) {
  static const json::object empty;
  return memberAt(object, key).is_object() ? object.at(key).get_object() : empty;
}

const json::array& arrayAt(const json::object& object, std::string_view key) {
  static const json::array empty;
  return memberAt(object, key).is_array() ? object.at(key).get_array() : empty;
}

}  // namespace jevbridge::app
