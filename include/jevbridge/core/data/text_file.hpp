#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/parser.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/data/json_tokens.hpp>

namespace jevbridge::core {

/// A file that a person wrote, less any byte order mark. Failures are `Error`s of `kind`.
inline std::string readTextFile(const std::string& path, std::size_t maxBytes, ErrorKind kind) {
  const auto unreadable = [&] {
    const std::string why = std::generic_category().message(errno);
    return Error(kind, fmt::format("cannot read {}: {}", path, why));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) throw unreadable();
  std::string text;
  std::array<char, 16384> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    if (text.append(block.data(), size).size() > maxBytes) {
      const bool large = maxBytes >= 1 << 20;
      throw Error(kind, fmt::format("{} is larger than {} {}", path, maxBytes >> (large ? 20 : 10),
                                    large ? "MiB" : "KiB"));
    }
  }
  if (std::ferror(file.get())) throw unreadable();
  constexpr std::string_view byteOrderMark = "\uFEFF";
  return text.starts_with(byteOrderMark) ? text.substr(byteOrderMark.size()) : text;
}

inline bool isUtf8Text(std::string_view bytes) {
  // UTF-16 without a byte order mark is well-formed, but full of NULs.
  return wellFormed(bytes) == bytes && bytes.find('\0') == std::string_view::npos;
}

/// Throws an `Error` of `kind` about `what`, unless `bytes` are UTF-8 text.
inline void requireUtf8Text(std::string_view bytes, std::string_view what, ErrorKind kind) {
  if (!isUtf8Text(bytes))
    throw Error(kind, fmt::format("{} is not UTF-8 text; save it as UTF-8", what));
}

/// The number of the line on which `part`, which points into `text`, starts.
inline std::size_t lineOf(std::string_view part, std::string_view text) {
  const std::string_view before(text.data(), part.data());
  return std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')) + 1;
}

namespace detail {

/// What comes along when JSON is copied from a chat, a document or another language.
inline std::string_view strayMarkAt(std::string_view rest) {
  constexpr std::array<std::array<std::string_view, 2>, 6> marks{{
      {"```", "a code fence"},
      {"“", "a curly quote"},
      {"”", "a curly quote"},
      {"„", "a curly quote"},
      {"'", "a single quote"},
      {"\u00A0", "a no-break space"},
  }};
  for (const auto& [mark, name] : marks) {
    if (trimmed(rest).starts_with(mark)) return name;
  }
  return {};
}

/// The first key that its object has had before; `syntax` is that of valid JSON.
inline std::optional<std::string_view> repeatedKey(const std::vector<std::string_view>& syntax) {
  std::vector<std::set<std::string>> open;
  for (std::size_t at = 0; at < syntax.size(); ++at) {
    if (syntax[at] == "{") open.emplace_back();
    if (syntax[at] == "}") open.pop_back();
    if (syntax[at] != ":") continue;
    const std::string_view key = syntax[at - 1];
    if (!open.back().emplace(json::parse(key).get_string()).second) return key;
  }
  return std::nullopt;
}

}  // namespace detail

/// JSON that a person wrote: comments and trailing commas are fine, a repeated key is not, and
/// errors name the line.
inline json::value parseWrittenJson(std::string_view text, std::string_view what, ErrorKind kind) {
  if (trimmed(text).empty()) throw Error(kind, fmt::format("{} is empty", what));
  requireUtf8Text(text, what, kind);
  const JsonTokens tokens(text);
  // Boost reads on past a comment that ends in "**/", and so would drop what follows it.
  std::string plain(text);
  for (const auto comment : tokens.comments) {
    std::fill_n(plain.begin() + (comment.data() - text.data()), comment.size(), ' ');
  }
  json::parser parser({}, {.max_depth = maxJsonDepth, .allow_trailing_commas = true});
  boost::system::error_code failure;
  const std::string_view rest = text.substr(parser.write(plain, failure));
  if (failure == json::error::too_deep) throw Error(kind, nestedTooDeeply(what));
  if (failure) {
    const std::string_view stray = detail::strayMarkAt(rest);
    throw Error(kind, fmt::format("{} is not valid JSON: {} on line {}", what,
                                  stray.empty() ? failure.message() : stray, lineOf(rest, text)));
  }
  if (const auto key = detail::repeatedKey(tokens.syntax)) {
    throw Error(kind, fmt::format("{} gives {} a second time on line {}", what, shortened(*key, 60),
                                  lineOf(*key, text)));
  }
  return parser.release();
}

/// The text that a number or boolean stands for. There is none for a number that lost digits as it
/// was read, or would be spelt with an exponent.
inline std::optional<std::string> textOfScalar(const json::value& scalar) {
  const std::string text = jsonText(scalar);
  const bool faithful =
      !scalar.is_double() || (std::abs(scalar.get_double()) < 1e15 && !contains(text, "e"));
  return faithful ? std::optional(text) : std::nullopt;
}

}  // namespace jevbridge::core
