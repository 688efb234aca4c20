#include "cli/install/jsonc.hpp"

#include <optional>

#include "common/plumbing.hpp"

namespace jevbridge::app::jsonc {
namespace {

constexpr std::string_view jsonBlanks = " \t\r\n";

/// The comment, string, word or mark that `rest` starts with.
std::string_view firstToken(std::string_view rest) {
  std::size_t end = std::max<std::size_t>(1, rest.find_first_of("{}[],:/ \t\r\n"));
  if (rest.starts_with("//")) end = rest.find_first_of("\r\n");
  if (rest.starts_with("/*")) end = std::min(rest.find("*/", 2), rest.size()) + 2;
  if (!rest.starts_with('"')) return rest.substr(0, end);
  for (end = 1; end < rest.size() && rest[end] != '"';) end += rest[end] == '\\' ? 2 : 1;
  return rest.substr(0, end + 1);
}

struct Document {
  explicit Document(std::string_view text) : text(text) {
    for (std::size_t at = 0; (at = text.find_first_not_of(jsonBlanks, at)) < text.size();) {
      const std::string_view token = firstToken(text.substr(at));
      (token.starts_with('/') ? comments : tokens).push_back(token);
      at += token.size();
    }
  }

  std::size_t offsetOf(std::size_t token) const { return tokens.at(token).data() - text.data(); }

  /// The token after the value that starts at `token`.
  std::size_t after(std::size_t token) const {
    int depth = 0;
    do {
      const std::string_view mark = tokens.at(token++);
      depth += (mark == "{" || mark == "[") - (mark == "}" || mark == "]");
    } while (depth > 0);
    return token;
  }

  /// The key's token, in the object that opens at `brace`.
  std::optional<std::size_t> key(std::size_t brace, std::string_view name) const {
    for (std::size_t at = brace + 1; tokens.at(at) != "}";) {
      if (json::parse(tokens[at]).as_string() == name) return at;
      at = after(at + 2);
      if (tokens.at(at) == ",") ++at;
    }
    return std::nullopt;
  }

  std::string_view text;
  std::vector<std::string_view> tokens;
  std::vector<std::string_view> comments;
};

/// As the object's first member, so that nothing that is there needs a comma.
std::string inserted(std::string text, std::size_t brace, std::string_view name,
                     const std::string& value, int level) {
  const Document document(text);
  const char* lineEnd = contains(text, "\r\n") ? "\r\n" : "\n";
  const std::string member = fmt::format("{}{:{}}\"{}\": {}{}", lineEnd, "", 2 * level, name, value,
                                         document.tokens.at(brace + 1) == "}" ? "" : ",");
  return text.insert(document.offsetOf(brace) + 1, member);
}

}  // namespace

std::string with(std::string text, std::string_view section, std::string_view name,
                 const json::value& value) {
  if (!Document(text).key(0, section)) text = inserted(text, 0, section, "{}", 1);
  const std::size_t brace = Document(text).key(0, section).value() + 2;
  return inserted(std::move(text), brace, name, jsonText(value), 2);
}

std::string without(std::string text, std::string_view section, std::string_view name) {
  const Document document(text);
  const auto outer = document.key(0, section);
  if (!outer && !section.empty()) return text;
  const auto key = document.key(section.empty() ? 0 : outer.value() + 2, name);
  if (!key) return text;
  const std::size_t next = document.after(*key + 2);
  const std::size_t end = document.offsetOf(next - 1) + document.tokens[next - 1].size();
  std::size_t start = text.find_last_not_of(jsonBlanks, document.offsetOf(*key) - 1) + 1;
  // A comment before it keeps the line end that closes it.
  if (start != document.offsetOf(*key - 1) + 1) start = document.offsetOf(*key);
  const bool commaFollows = document.tokens[next] == ",";
  const bool commaLeads = document.tokens[*key - 1] == ",";
  const std::size_t comma = document.offsetOf(commaFollows ? next : *key - 1);
  if (commaFollows) text.erase(comma, 1);
  text.erase(start, end - start);
  if (commaLeads && !commaFollows) text.erase(comma, 1);
  return text;
}

std::vector<std::string> comments(std::string_view text) {
  const auto tokens = Document(text).comments;
  return {tokens.begin(), tokens.end()};
}

}  // namespace jevbridge::app::jsonc
