#pragma once

// The names that a request gives to what it does: its path, its GraphQL operations, its RPC method.

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/core/text/lexicon/requests.hpp>
#include <jevbridge/core/web/request.hpp>

namespace jevbridge::core::detail {

/// An identifier or a piece of a path, as words: "deleteUser" and "delete_user" are the same.
class Identifier {
 public:
  Identifier() = default;
  explicit Identifier(std::string_view text) {
    const auto lower = [](char c) { return (c >= 'a' && c <= 'z') || isDigit(c); };
    const auto upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    char previous = ' ';
    for (const char c : text.substr(0, 200)) {
      const bool goesOn = lower(previous) ? lower(c) : upper(previous);
      if (lower(c) || upper(c)) {
        if (!goesOn) words_.emplace_back();
        words_.back() += upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
      }
      previous = c;
    }
    // "sign_in" is one word, and "v2" or "1042" none.
    for (std::size_t at = 1; at < words_.size(); ++at) {
      if (listed(words_[at], "in|out|up") && listed(words_[at - 1], "sign|log|check|top|look"))
        words_[at - 1] += std::exchange(words_[at], {});
    }
    std::erase_if(words_, [](const std::string& word) {
      return word.empty() ||
             (std::ranges::any_of(word, isDigit) && !listed(word, "2fa|oauth*|utf8"));
    });
  }

  static bool listed(std::string_view word, std::string_view list) {
    for (std::size_t at = 0, end = 0; at <= list.size(); at = end + 1) {
      end = std::min(list.find('|', at), list.size());
      const std::string_view entry = list.substr(at, end - at);
      if (entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1))
                               : word == entry)
        return true;
    }
    return false;
  }

  bool empty() const { return words_.empty(); }
  std::size_t size() const { return words_.size(); }
  bool has(std::string_view list) const {
    return std::ranges::any_of(words_, [&](const auto& word) { return listed(word, list); });
  }
  bool startsWith(std::string_view list) const { return !empty() && listed(words_.front(), list); }
  bool endsWith(std::string_view list) const { return !empty() && listed(words_.back(), list); }
  Identifier without(std::string_view list) const {
    Identifier rest = *this;
    std::erase_if(rest.words_, [&](const auto& word) { return listed(word, list); });
    return rest;
  }
  Identifier operator+(const Identifier& more) const {
    Identifier both = *this;
    both.words_.insert(both.words_.end(), more.words_.begin(), more.words_.end());
    return both;
  }

 private:
  std::vector<std::string> words_;
};

/// One thing that a request asks for; a batch has several.
struct Call {
  enum class Form : std::uint8_t { path, named, query, mutation };
  Form form = Form::path;
  /// The operation, or the last piece of the path that has words.
  Identifier name;
  /// The piece before that.
  Identifier subject;
  /// The path ends in a record's id.
  bool onRecord = false;
};

/// The operations of a GraphQL document, or the one named `chosen`; a mutation for each root field.
inline std::vector<Call> graphqlCalls(std::string_view document, std::string_view chosen) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::vector<Call> calls;
  std::vector<std::string_view> head;
  int braces = 0;
  int brackets = 0;
  const auto wanted = [&] { return chosen.empty() || (head.size() > 1 && head[1] == chosen); };
  for (std::size_t at = 0; at < document.size(); ++at) {
    const char c = document[at];
    if (c == '#') {
      at = std::min(document.find('\n', at), document.size());
    } else if (c == '"') {
      while (++at < document.size() && document[at] != '"') at += document[at] == '\\' ? 1 : 0;
    } else if (c == '(' || c == ')') {
      brackets += c == '(' ? 1 : -1;
    } else if (brackets > 0) {
      continue;
    } else if (c == '{') {
      const bool reads = head.empty() || head[0] == "query" || head[0] == "subscription";
      if (braces++ == 0 && reads && wanted()) calls.push_back({Call::Form::query});
    } else if (c == '}') {
      if (--braces == 0) head.clear();
    } else if (contains(letters, {&c, 1})) {
      const auto word = document.substr(at, document.find_first_not_of(letters, at) - at);
      at += word.size() - 1;
      if (braces == 0) head.push_back(word);
      if (braces == 1 && !head.empty() && head[0] == "mutation" && wanted())
        calls.push_back({Call::Form::mutation, Identifier(word)});
    }
  }
  return calls;
}

inline Call callOfPath(std::string_view path) {
  Call call;
  while (!path.empty() && call.subject.empty()) {
    const auto slash = path.rfind('/');
    const std::string_view piece = path.substr(slash + 1);
    path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    Identifier words = Identifier(piece).without(words::api::filler);
    if (call.name.empty() && words.empty()) call.onRecord |= std::ranges::any_of(piece, isDigit);
    (call.name.empty() ? call.name : call.subject) = std::move(words);
  }
  return call;
}

/// The path's own call comes first, unless the body is GraphQL.
inline std::vector<Call> callsOf(std::string_view path, const RequestFields& fields) {
  const auto count = [&](std::string_view name) {
    return std::ranges::count(fields, name, &RequestField::name);
  };
  const auto named = std::ranges::find(fields, "operationName", &RequestField::name);
  const bool chooses = count("query") == 1 && named != fields.end() && named->value != "null";
  std::vector<Call> calls;
  for (const auto& [name, value] : fields) {
    if (name != "query") continue;
    auto found = graphqlCalls(value, chooses ? std::string_view(named->value) : "");
    if (found.empty()) found = graphqlCalls(value, "");
    calls.insert(calls.end(), found.begin(), found.end());
  }
  if (!calls.empty() && std::cmp_greater_equal(count("query"), count("operationName")))
    return calls;

  const Call own = callOfPath(path);
  calls.insert(calls.begin(), own);
  for (const auto& [name, value] : fields) {
    const std::string key = asciiLower(name.substr(name.starts_with('_') ? 1 : 0));
    const bool selects = key == "operationname" || Identifier::listed(key, words::api::selectors);
    if (selects && value.size() <= 80 && !Identifier(value).empty())
      calls.push_back({Call::Form::named, Identifier(value), own.name});
  }
  return calls;
}

}  // namespace jevbridge::core::detail
