#pragma once

// How what a person wrote is compared with what a page says.

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

inline bool isAsciiLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The number that `text` is, if it is nothing else.
template <class Number>
std::optional<Number> numberOf(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The parts of `text` between `separator`s, without the empty ones.
inline std::vector<std::string_view> piecesOf(std::string_view text, char separator = ' ') {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const auto size = std::min(text.find(separator), text.size());
    if (size > 0) pieces.push_back(text.substr(0, size));
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return pieces;
}

/// The cells of a line of the page's text, the empty ones too.
inline std::vector<std::string_view> cellsOf(std::string_view line) {
  std::vector<std::string_view> cells;
  for (std::size_t start = 0; start <= line.size(); start += cells.back().size() + 1) {
    cells.push_back(line.substr(start, line.find('\t', start) - start));
  }
  return cells;
}

/// Whether `phrase` is a run of whole words in `words`; both have single spaces between words.
inline bool hasWords(std::string_view words, std::string_view phrase) {
  if (phrase.empty()) return false;
  for (auto at = words.find(phrase); at != std::string_view::npos;
       at = words.find(phrase, at + 1)) {
    const auto end = at + phrase.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

inline bool sharesWord(std::string_view words, std::string_view others) {
  return std::ranges::any_of(piecesOf(words), [&](auto word) { return hasWords(others, word); });
}

namespace detail {

struct Letter {
  utf8proc_int32_t code = 0;
  std::size_t size = 1;
};

inline Letter letterAt(std::string_view text, std::size_t at) {
  if (static_cast<unsigned char>(text[at]) < 0x80) return {text[at], 1};
  Letter letter;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                                     static_cast<utf8proc_ssize_t>(text.size() - at), &letter.code);
  return size > 0 ? Letter{letter.code, static_cast<std::size_t>(size)} : Letter{0xFFFD, 1};
}

inline bool isWordLetter(utf8proc_int32_t code) {
  if (code < 0x80)
    return isAsciiLetter(static_cast<char>(code)) || isDigit(static_cast<char>(code));
  const auto category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

/// Thai, Chinese and Japanese put no spaces between words, so each letter counts as one.
inline bool standsAlone(utf8proc_int32_t code) {
  return (code >= 0x0E00 && code <= 0x0EFF) || (code >= 0x3040 && code <= 0x9FFF);
}

inline char withoutAccent(utf8proc_int32_t code) {
  std::array<utf8proc_int32_t, 4> parts{};
  utf8proc_decompose_char(code, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
  return parts[0] < 0x80 ? static_cast<char>(parts[0]) : '\0';
}

/// Punctuation that changes what a word means: "1.5", "-3", "C++", "B-".
inline bool belongsToWord(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const char next = at + 1 < text.size() ? text[at + 1] : ' ';
  if (text[at] == '.' || text[at] == ',') return isDigit(before) && isDigit(next);
  if (text[at] == '-') {
    const bool endsGrade = next == ' ' && isAsciiLetter(before) && at - text.rfind(' ', at) <= 3;
    return endsGrade || (before == ' ' && isDigit(next));
  }
  return (text[at] == '+' || text[at] == '#') && (isAsciiLetter(before) || before == '+') &&
         !isAsciiLetter(next) && !isDigit(next);
}

inline std::string wordsOfFolded(std::string_view text) {
  std::string words;
  const auto endWord = [&] {
    if (!words.empty() && words.back() != ' ') words += ' ';
  };
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = letterAt(text, at);
    if (isWordLetter(code) || belongsToWord(text, at)) {
      if (standsAlone(code)) endWord();
      if (const char plain = code < 0x80 ? text[at] : withoutAccent(code)) {
        words += plain;
      } else {
        words += text.substr(at, size);
      }
      if (standsAlone(code)) endWord();
    } else if (code != '\'') {
      endWord();
    }
    at += size;
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

inline bool equalButForSpaces(std::string_view a, std::string_view b) {
  const auto skipSpace = [](std::string_view text, std::size_t& at) {
    if (at < text.size() && text[at] == ' ' && !isDigit(text[at + 1])) ++at;
  };
  std::size_t i = 0;
  std::size_t j = 0;
  for (; i < a.size() && j < b.size(); ++i, ++j) {
    if (a[i] != b[j]) {
      skipSpace(a, i);
      skipSpace(b, j);
    }
    if (a[i] != b[j]) return false;
  }
  return i == a.size() && j == b.size();
}

/// Where `phrase` starts as a run of whole words, however they are joined: "email" is in
/// "e mail address".
inline std::size_t findWords(std::string_view words, std::string_view phrase) {
  for (std::size_t start = 0; start < words.size();
       start = std::min(words.find(' ', start), words.size()) + 1) {
    if (words[start] != phrase[0]) continue;
    for (auto end = start; end < words.size() && end - start < 2 * phrase.size();) {
      end = std::min(words.find(' ', end + 1), words.size());
      if (equalButForSpaces(words.substr(start, end - start), phrase)) return start;
    }
  }
  return std::string_view::npos;
}

/// What comes before a name's first remark: "Inbox" of "Inbox (3)", "Paris" of "Paris, France".
inline std::string_view headOf(std::string_view name) {
  for (const std::string_view mark : {"(", "[", ", ", ": ", " - ", " – ", " — ", " | ", " · "}) {
    name = name.substr(0, name.find(mark));
  }
  return name;
}

/// The signs that make a number another one: "<" of "< 18", "€" of "50 €".
inline std::vector<std::string_view> signsOfNumbers(std::string_view text) {
  std::vector<std::string_view> signs;
  if (std::ranges::none_of(text, isDigit)) return signs;
  for (const std::string_view sign : {"<", ">", "≤", "≥", "$", "€", "£", "¥", "₹", "%"}) {
    if (contains(text, sign)) signs.push_back(sign);
  }
  return signs;
}

/// Whether the mark at `at` joins two parts of an address, file name or reference number.
inline bool joinsParts(std::string_view text, std::size_t at) {
  const auto isPart = [](char c) { return isAsciiLetter(c) || isDigit(c); };
  return at > 0 && at < text.size() && at + 1 < text.size() &&
         contains(".-_@+", text.substr(at, 1)) && isPart(text[at - 1]) && isPart(text[at + 1]);
}

/// Whether `part` is an identifier that `text` has only within a longer one, as "mary.ann@x.org"
/// has "ann@x.org". A bare word or date may be a piece of one, and a file's extension may follow.
inline bool cutsIdentifier(std::string_view text, std::string_view part) {
  bool joined = false;
  for (std::size_t at = 0; at < part.size(); ++at) joined |= joinsParts(part, at);
  auto at = text.find(part);
  if (!joined || at == std::string_view::npos || std::ranges::none_of(part, isAsciiLetter))
    return false;
  for (; at != std::string_view::npos; at = text.find(part, at + 1)) {
    const auto end = at + part.size();
    const bool goesOn = joinsParts(text, end) &&
                        (text[end] != '.' || isDigit(text[end + 1]) || contains(part, "@"));
    if (!joinsParts(text, at - 1) && !goesOn) return false;
  }
  return true;
}

/// Whether the number that reaches `end` goes on there. A fraction of ".00" adds nothing.
inline bool numberGoesOn(std::string_view text, std::size_t end) {
  if (end == text.size()) return false;
  if (text[end] != '.' && text[end] != ',') return isDigit(text[end]);
  const auto digits = text.substr(end + 1, text.find_first_not_of("0123456789", end + 1) - end - 1);
  return !digits.empty() && digits != "0" && digits != "00";
}

}  // namespace detail

/// `text` as lower-case words with one space between them, without punctuation or Latin accents.
inline std::string wordsOf(std::string_view text) {
  return detail::wordsOfFolded(folded(text));
}

/// How well a name answers to what was asked for, worst first.
enum class Closeness : std::uint8_t { none, inside, head, sameWords, exact };

/// Something asked for by name, prepared for comparing with many names.
class Phrase {
 public:
  explicit Phrase(std::string_view text)
      : folded_(folded(text)),
        words_(detail::wordsOfFolded(folded_)),
        signs_(detail::signsOfNumbers(folded_)) {}

  const std::string& words() const { return words_; }

  Closeness closenessTo(std::string_view name) const {
    if (name.empty()) return Closeness::none;
    const std::string plain = folded(name);
    if (plain == folded_) return Closeness::exact;
    if (words_.empty()) return hasWords(plain, folded_) ? Closeness::inside : Closeness::none;
    const auto isMissing = [&](std::string_view sign) { return !contains(plain, sign); };
    if (std::ranges::any_of(signs_, isMissing)) return Closeness::none;
    const std::string words = detail::wordsOfFolded(plain);
    if (detail::equalButForSpaces(words, words_)) return Closeness::sameWords;
    const auto start = detail::findWords(words, words_);
    // "Don't save" is no way to "Save".
    constexpr std::string_view denials = "not dont never no non without cancel undo stop";
    if (start == std::string::npos || sharesWord(std::string_view(words).substr(0, start), denials))
      return Closeness::none;
    if (detail::cutsIdentifier(plain, folded_)) return Closeness::none;
    const bool heads = detail::wordsOfFolded(detail::headOf(plain)) == words_;
    return heads ? Closeness::head : Closeness::inside;
  }

  /// 2 if `text` holds the phrase between spaces, 1 if only between punctuation, else 0.
  int standingIn(std::string_view text) const {
    const std::string plain = folded(text);
    if (hasWords(plain, folded_)) return 2;
    const bool holds = hasWords(detail::wordsOfFolded(plain), words_);
    return holds && !detail::cutsIdentifier(plain, folded_) ? 1 : 0;
  }

 private:
  std::string folded_;
  std::string words_;
  std::vector<std::string_view> signs_;
};

/// `showsText`, for texts that are folded already.
inline bool showsFolded(std::string_view text, std::string_view part) {
  if (part.empty()) return false;
  const auto isSpelling = [](utf8proc_int32_t code) {
    return code < 0x590 && detail::isWordLetter(code) && (code < '0' || code > '9');
  };
  const auto startsWell = [&](std::size_t at) {
    if (at == 0) return true;
    std::size_t before = at - 1;
    while (before > 0 && (static_cast<unsigned char>(text[before]) & 0xC0) == 0x80) --before;
    if (isDigit(part.front()))
      return !isDigit(text[before]) && !detail::belongsToWord(text, before);
    return !isSpelling(detail::letterAt(part, 0).code) ||
           !isSpelling(detail::letterAt(text, before).code);
  };
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    if (startsWell(at) && !(isDigit(part.back()) && detail::numberGoesOn(text, at + part.size())))
      return true;
  }
  return false;
}

/// Whether a reader would say that `page` shows `wanted`. It starts where a word does and cuts no
/// number in two, so "Unsaved" does not show "saved", nor "13 results" "3 results".
inline bool showsText(std::string_view page, std::string_view wanted) {
  return showsFolded(folded(page), folded(wanted));
}

/// Up to `limit` distinct `names`, those most like `wanted` first.
inline std::vector<std::string> nearestNames(std::string_view wanted,
                                             const std::vector<std::string_view>& names,
                                             std::size_t limit = 5) {
  constexpr std::size_t comparedBytes = 60;
  const std::string words = wordsOf(utf8Prefix(wanted, comparedBytes));
  std::vector<std::pair<double, std::string_view>> ranked;
  for (const auto name : names) {
    if (name.empty()) continue;
    const std::string other = wordsOf(utf8Prefix(name, comparedBytes));
    const auto longest = std::max<std::size_t>({words.size(), other.size(), 1});
    const double distance =
        static_cast<double>(editDistance(words, other)) / static_cast<double>(longest);
    ranked.emplace_back(sharesWord(words, other) ? distance / 2 : distance, name);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<std::string> nearest;
  for (const auto& entry : ranked) {
    if (nearest.size() == limit) break;
    std::string name = shortened(entry.second, 80);
    if (std::ranges::find(nearest, name) == nearest.end()) nearest.push_back(std::move(name));
  }
  return nearest;
}

/// `"a", "b", "c"`.
inline std::string quotedList(const std::vector<std::string>& names) {
  std::string list;
  for (const auto& name : names) list += (list.empty() ? "\"" : ", \"") + name + '"';
  return list;
}

}  // namespace jevbridge::core
