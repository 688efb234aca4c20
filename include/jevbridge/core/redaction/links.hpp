#pragma once

// Credentials in URLs, which nobody has declared: they are known by their names and their look.

#include <algorithm>
#include <string>
#include <string_view>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/encodings.hpp>
#include <jevbridge/core/text/lexicon/links.hpp>
#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

inline std::string withoutCredentials(std::string_view url);

namespace detail {

/// "xamzsignature" for "X-Amz-Signature".
inline std::string squashed(std::string_view name) {
  std::string letters = asciiLower(name);
  std::erase_if(letters, [](char c) { return !isAsciiLetter(c); });
  return letters;
}

template <class Test>
bool anyListed(std::string_view list, Test test) {
  return std::ranges::any_of(piecesOf(list, ' '), test);
}

/// How often digits and letters take turns, or a capital follows a small letter. Random text does
/// so at almost every second character, and words and slugs rarely.
inline std::size_t turnsIn(std::string_view text) {
  std::size_t turns = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char before = text[at - 1];
    const char c = text[at];
    const bool rises = before >= 'a' && before <= 'z' && c >= 'A' && c <= 'Z';
    if (rises || (isDigit(before) && isAsciiLetter(c)) || (isAsciiLetter(before) && isDigit(c)))
      ++turns;
  }
  return turns;
}

inline bool isSignedToken(std::string_view value) {
  return value.starts_with("eyJ") && value.size() >= 20;
}

/// Too long and random to be a name. UUIDs, ULIDs and database ids are shorter, or have dashes.
inline bool isRandomToken(std::string_view value) {
  const auto has = [&](char first, char last) {
    return std::ranges::any_of(value, [=](char c) { return c >= first && c <= last; });
  };
  const bool isUuid = value.size() == 36 && std::ranges::count(value, '-') == 4 && value[8] == '-';
  const std::size_t shortest = has('a', 'z') && has('A', 'Z') ? 22 : 32;
  return !isUuid && value.size() >= shortest && turnsIn(value) * 4 >= value.size() &&
         value.find_first_of(" ,{") == std::string_view::npos;
}

inline bool namesIdentifier(std::string_view name) {
  return name == "q" || anyListed(words::identifierEndings,
                                  [&](std::string_view ending) { return name.ends_with(ending); });
}

inline bool parameterIsCredential(const std::string& name, const std::string& value) {
  if (value.empty() || (value.starts_with('{') && value.ends_with('}'))) return false;
  const std::string key = squashed(name);
  const auto ends = [&](std::string_view ending) { return key.ends_with(ending); };
  if (looksSecret(name) || isSignedToken(value) || anyListed(words::credentialEndings, ends)) {
    return true;
  }
  if (anyListed(words::maybeCredentials, [&](std::string_view each) { return key == each; })) {
    const bool oneTimeCode = std::ranges::all_of(value, isDigit);
    if (value.size() >= 12 || (value.size() >= 6 && (oneTimeCode || turnsIn(value) >= 2)) ||
        (value.size() >= 6 && key == "sig")) {
      return true;
    }
  }
  if (value.starts_with('/') || contains(value, "://")) return withoutCredentials(value) != value;
  return !namesIdentifier(key) && isRandomToken(value);
}

/// `before` is the path up to this segment.
inline bool segmentIsCredential(std::string_view before, std::string_view segment) {
  if (isSignedToken(segment)) return true;
  if (segment.size() < 12 || turnsIn(segment) * 6 < segment.size()) return false;
  // A title with an id behind it.
  const auto firstWord = segment.substr(0, segment.find('-'));
  if (firstWord.size() >= 4 && std::ranges::all_of(firstWord, isAsciiLetter) &&
      turnsIn(firstWord) == 0)
    return false;
  const std::string path = asciiLower(before);
  const auto opens = [&](std::string_view word) {
    return contains(path, "/" + std::string(word)) || contains(path, "-" + std::string(word)) ||
           contains(path, "_" + std::string(word)) || contains(path, "web" + std::string(word));
  };
  if (anyListed(words::tokenPaths, opens)) return true;
  before.remove_suffix(1);
  const std::string parent = squashed(before.substr(before.rfind('/') + 1));
  // "/orders/ID" picks one of many.
  return !parent.ends_with('s') && !namesIdentifier(parent) && isRandomToken(segment);
}

inline std::string withoutUserSecret(std::string_view authority) {
  const auto at = authority.rfind('@');
  if (at == std::string_view::npos) return std::string(authority);
  const auto colon = std::min(authority.find(':'), at);
  const auto user = authority.substr(0, colon);
  std::string clean(user.size() >= 16 && turnsIn(user) >= 3 ? redactedMark : user);
  if (colon < at) (clean += ':') += redactedMark;
  return clean += authority.substr(at);
}

}  // namespace detail

/// `url`, or the part of one from its path on, with a mark in the place of each credential.
inline std::string withoutCredentials(std::string_view url) {
  constexpr std::string_view marks = "/?#&;";
  if (url.starts_with("data:")) return std::string(url);
  std::size_t start = 0;
  std::string clean;
  if (const auto slashes = url.find("://"); slashes < url.find_first_of(marks)) {
    start = std::min(url.find_first_of("/?#", slashes + 3), url.size());
    (clean = url.substr(0, slashes + 3)) +=
        detail::withoutUserSecret(url.substr(slashes + 3, start - slashes - 3));
  }
  const auto decoded = [](std::string_view part) {
    return detail::Unescaped(part, detail::percentEscape).text;
  };
  std::size_t mark = std::min(url.find_first_of(marks, start), url.size());
  clean += url.substr(start, mark - start);
  while (mark < url.size()) {
    std::size_t from = mark + 1;
    std::size_t end = std::min(url.find_first_of(marks, from), url.size());
    const auto equals = url.substr(0, end).find('=', from);
    bool hidden = false;
    if (url[mark] != '/' && equals != std::string_view::npos) {
      end = std::min(url.find_first_of(url[mark] == ';' ? marks : "&#", equals), url.size());
      hidden = detail::parameterIsCredential(decoded(url.substr(from, equals - from)),
                                             decoded(url.substr(equals + 1, end - equals - 1)));
      from = equals + 1;
    } else if (url[mark] != '/' || !url.starts_with("file:")) {
      constexpr std::size_t farthestBack = 200;
      const std::size_t back = std::min(from - start, farthestBack);
      hidden = detail::segmentIsCredential(url.substr(from - back, back),
                                           decoded(url.substr(from, end - from)));
    }
    (clean += url.substr(mark, from - mark)) +=
        hidden ? redactedMark : url.substr(from, end - from);
    mark = end;
  }
  return clean;
}

/// `text` with the same done to each URL in it, also to one that lacks its scheme or its host.
inline std::string withoutCredentialsInLinks(std::string_view text) {
  constexpr std::string_view edges = " \t\n\"'`<>()";
  if (text.find_first_of("/?") == std::string_view::npos) return std::string(text);
  std::string clean;
  while (!text.empty()) {
    std::string_view word = text.substr(0, text.find_first_of(edges));
    word = word.substr(0, word.find_last_not_of(".,;:") + 1);
    const auto path = word.find_first_of("/?");
    const bool isLink = path != std::string_view::npos &&
                        (path == 0 || word.find_first_of(".:") < path || contains(word, "?"));
    clean += isLink ? withoutCredentials(word) : std::string(word);
    clean += text.substr(word.size(), 1);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return clean;
}

}  // namespace jevbridge::core
