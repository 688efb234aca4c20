#pragma once

// JSON with comments, cut into pieces that point into its text.

#include <algorithm>
#include <string_view>
#include <vector>

namespace jevbridge::core {

inline constexpr std::string_view jsonBlanks = " \t\r\n";

namespace detail {

/// The comment, string, word or mark that `rest` starts with. One that is never closed takes it
/// all.
inline std::string_view firstJsonToken(std::string_view rest) {
  if (rest.starts_with("//")) return rest.substr(0, rest.find_first_of("\r\n"));
  if (rest.starts_with("/*")) return rest.substr(0, std::min(rest.find("*/", 2), rest.size()) + 2);
  if (!rest.starts_with('"')) {
    return rest.substr(0, std::max<std::size_t>(1, rest.find_first_of("{}[],:/ \t\r\n")));
  }
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return rest.substr(0, end + 1);
}

}  // namespace detail

struct JsonTokens {
  explicit JsonTokens(std::string_view text) {
    for (auto at = text.find_first_not_of(jsonBlanks); at != std::string_view::npos;) {
      const std::string_view token = detail::firstJsonToken(text.substr(at));
      const bool closedComment = token.starts_with("/*") && token.substr(2).ends_with("*/");
      (closedComment || token.starts_with("//") ? comments : syntax).push_back(token);
      at = text.find_first_not_of(jsonBlanks, at + token.size());
    }
  }

  std::vector<std::string_view> syntax;
  std::vector<std::string_view> comments;
};

}  // namespace jevbridge::core
