#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/parser.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <jevbridge/core/json.hpp>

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

/// JSON that a person wrote: comments and trailing commas are fine, and errors name the line.
inline json::value parseWrittenJson(std::string_view text, std::string_view what, ErrorKind kind) {
  if (trimmed(text).empty()) throw Error(kind, fmt::format("{} is empty", what));
  if (wellFormed(text) != text || text.find('\0') != std::string_view::npos) {
    throw Error(kind, fmt::format("{} is not UTF-8 text; save it as UTF-8", what));
  }
  json::parse_options options;
  options.max_depth = maxJsonDepth;
  options.allow_comments = true;
  options.allow_trailing_commas = true;
  json::parser parser({}, options);
  json::error_code failure;
  const std::string_view read = text.substr(0, parser.write(text, failure));
  if (!failure) return parser.release();
  if (failure == json::error::too_deep) throw Error(kind, nestedTooDeeply(what));
  throw Error(kind, fmt::format("{} is not valid JSON: {} on line {}", what, failure.message(),
                                std::ranges::count(read, '\n') + 1));
}

}  // namespace jevbridge::core
