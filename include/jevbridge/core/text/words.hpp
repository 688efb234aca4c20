#pragma once

// The one reader of words. It keeps how they are joined, which tells a name from a part of one.

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

/// What parts a word from the one before it, the closest first.
enum class Gap : std::uint8_t {
  /// Nothing: "fullName", "10kg".
  tight,
  apostrophe,
  /// One mark within an identifier or a number: "web-staging", "ann@x.org", "1 250".
  join,
  /// Nothing, in a script whose every letter is read as a word.
  unspaced,
  space,
  /// Punctuation that begins a remark or another clause.
  pause,
  /// Another cell or line, or the start of the text.
  part,
};

struct Word {
  /// In lower case, without Latin accents. A number keeps its sign and inner marks: "-1,042.5".
  std::string text;
  /// Its place in `Words::text()`.
  std::size_t begin = 0;
  std::size_t end = 0;
  Gap before = Gap::part;
  bool capital = false;

  bool isNumber() const {
    return isDigit(text[0]) || (text.size() > 1 && contains("+-", text.substr(0, 1)));
  }
};

/// The words from `first` up to `last`.
struct Span {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t size() const { return last - first; }
};

namespace detail {

struct Letter {
  utf8proc_int32_t code = 0;
  std::size_t size = 1;

  bool isDigit() const { return code >= '0' && code <= '9'; }
  bool spells() const {
    if (code < 0x80) return isAsciiLetter(static_cast<char>(code)) || isDigit();
    const auto category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
  }
  bool isCapital() const {
    return code < 0x80 ? code >= 'A' && code <= 'Z' : utf8proc_isupper(code) != 0;
  }
  bool isSmall() const {
    return code < 0x80 ? code >= 'a' && code <= 'z' : utf8proc_islower(code) != 0;
  }
  /// Thai, Chinese and Japanese put no spaces between words, nor Korean before its endings.
  bool standsAlone() const {
    return (code >= 0x0E00 && code <= 0x0EFF) || (code >= 0x3040 && code <= 0x9FFF) ||
           (code >= 0xAC00 && code <= 0xD7A3);
  }
};

inline Letter letterAt(std::string_view text, std::size_t at) {
  if (at >= text.size()) return {' ', 1};
  if (static_cast<unsigned char>(text[at]) < 0x80) return {text[at], 1};
  Letter letter;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                                     static_cast<utf8proc_ssize_t>(text.size() - at), &letter.code);
  return size > 0 ? Letter{letter.code, static_cast<std::size_t>(size)} : Letter{0xFFFD, 1};
}

inline std::string plainSpelling(std::string_view word) {
  if (isAscii(word)) return asciiLower(word);
  const std::string lower = normalised(word, true);
  std::string plain;
  for (std::size_t at = 0; at < lower.size();) {
    const Letter letter = letterAt(lower, at);
    std::array<utf8proc_int32_t, 4> parts{};
    utf8proc_decompose_char(letter.code, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
    if (parts[0] < 0x80) {
      plain += static_cast<char>(parts[0]);
    } else if (letter.code < 0x300 || letter.code > 0x36F) {
      plain.append(lower, at, letter.size);
    }
    at += letter.size;
  }
  return plain;
}

inline bool hasAnyOf(std::string_view text, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](auto mark) { return contains(text, mark); });
}

}  // namespace detail

class Words {
 public:
  explicit Words(std::string_view text) : text_(normalised(text)) {
    for (std::size_t at = 0; at < text_.size();) {
      const auto letter = detail::letterAt(text_, at);
      if (letter.isDigit()) {
        at = readNumber(at);
      } else if (letter.spells()) {
        at = readLetters(at);
      } else {
        if (letter.code == '&') add("and", at, at + 1);
        at += letter.size;
      }
    }
  }

  /// The text that was read, normalised.
  std::string_view text() const { return text_; }
  std::size_t size() const { return words_.size(); }
  bool empty() const { return words_.empty(); }
  const Word& operator[](std::size_t index) const { return words_[index]; }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

  Gap gapBefore(std::size_t index) const {
    return index < size() ? words_[index].before : Gap::part;
  }
  /// The spaces and marks before a word, or after the last.
  std::string_view marksBefore(std::size_t index) const {
    const std::size_t from = index == 0 ? 0 : words_[index - 1].end;
    return text().substr(from, (index < size() ? words_[index].begin : text_.size()) - from);
  }
  std::string_view textOf(Span span) const {
    if (span.size() == 0) return {};
    const std::size_t from = words_[span.first].begin;
    return text().substr(from, words_[span.last - 1].end - from);
  }
  /// `span`, and all on both sides that no gap wider than `gap` parts from it.
  Span widened(Span span, Gap gap) const {
    while (gapBefore(span.first) <= gap) --span.first;
    while (gapBefore(span.last) <= gap) ++span.last;
    return span;
  }

  /// Each place that spells `wanted`, however its letters are spaced: "e-mail" spells "email".
  std::vector<Span> find(const Words& wanted) const {
    std::vector<Span> found;
    for (std::size_t first = 0; first < size() && !wanted.empty(); ++first) {
      if (const auto last = endOf(wanted, first)) found.push_back({first, *last});
    }
    return found;
  }

  /// A quick test: false only if `text` cannot hold the first `count` of these words.
  bool mayBeIn(std::string_view text, std::size_t count = 3) const {
    std::size_t at = 0;
    for (std::size_t index = 0; index < std::min(count, size()); ++index) {
      if (words_[index].text == "and") continue;
      for (const char letter : words_[index].text) {
        if (letter == '+' || letter == '-') continue;
        for (; at < text.size() && (text[at] | 0x20) != (letter | 0x20); ++at) {
          if (static_cast<unsigned char>(text[at]) >= 0x80) return true;
        }
        if (at++ >= text.size()) return false;
      }
    }
    return true;
  }

 private:
  char charAt(std::size_t at) const { return at < text_.size() ? text_[at] : ' '; }
  bool spellsAt(std::size_t at) const { return detail::letterAt(text_, at).spells(); }

  /// The sign that belongs to the number at `at`: "-3", "-$3", "UTC+5", but not "INV-7".
  std::string signOf(std::size_t at) const {
    const std::size_t from = words_.empty() ? 0 : words_.back().end;
    const std::string_view marks = text().substr(from, at - from);
    const auto sign = marks.find_last_of("+-");
    if (sign == std::string_view::npos || marks.size() - sign > 4 ||
        marks.find_first_of(" \t\n(>", sign) != std::string_view::npos) {
      return "";
    }
    const bool joins = sign == 0 && !words_.empty();
    if (joins && (marks[sign] == '-' || words_.back().isNumber())) return "";
    return {marks[sign]};
  }

  std::size_t readNumber(std::size_t begin) {
    std::size_t end = begin;
    while (isDigit(charAt(end)) ||
           (contains(".,':", text().substr(end, 1)) && isDigit(charAt(end + 1)))) {
      ++end;
    }
    std::string number = text_.substr(begin, end - begin);
    // A fraction of nothing adds nothing.
    for (const std::string_view zero : {".00", ",00", ".0"}) {
      if (number.ends_with(zero) && number.find(zero[0]) == number.size() - zero.size())
        number.resize(number.size() - zero.size());
    }
    if (charAt(end) == '+' && !spellsAt(end + 1)) number += text_[end++];
    add(signOf(begin) + number, begin, end);
    return end;
  }

  std::size_t readLetters(std::size_t begin) {
    const auto first = detail::letterAt(text_, begin);
    std::size_t end = begin + first.size;
    for (auto last = first; !first.standsAlone(); end += last.size) {
      const auto next = detail::letterAt(text_, end);
      const bool hump = last.isSmall() && next.isCapital();
      if (!next.spells() || next.isDigit() || next.standsAlone() || hump) break;
      last = next;
    }
    // "C++", "C#" and "B-" are other things than "C" and "B".
    const auto marked = std::min(text_.find_first_not_of("+#-", end), text_.size());
    const bool grade = end - begin <= 2 && first.isCapital();
    if (!spellsAt(marked) && (grade || charAt(end) == '+')) end = marked;
    add(detail::plainSpelling(text().substr(begin, end - begin)), begin, end);
    words_.back().capital = first.isCapital();
    return end;
  }

  void add(std::string word, std::size_t begin, std::size_t end) {
    words_.push_back({std::move(word), begin, end});
    if (size() > 1) words_.back().before = gapBetween(words_[size() - 2], words_.back());
  }

  Gap gapBetween(const Word& last, const Word& word) const {
    const std::string_view marks = text().substr(last.end, word.begin - last.end);
    const bool numbers = last.isNumber() && word.isNumber();
    if (marks.empty()) {
      const bool alone = detail::letterAt(text_, last.begin).standsAlone() ||
                         detail::letterAt(text_, word.begin).standsAlone();
      return alone ? Gap::unspaced : Gap::tight;
    }
    if (marks == " ") {
      const auto digits = [](const Word& each) {
        return digitsOf(each.text.substr(0, each.text.find_first_of(".,"))).size();
      };
      const bool grouped = numbers && digits(last) <= 3 && digits(word) == 3 &&
                           last.text.find_first_of(".,:") == std::string::npos;
      return grouped ? Gap::join : Gap::space;
    }
    if (marks == "'") return Gap::apostrophe;
    if (marks.size() == 1 && (contains("-_.@+~", marks) || (marks == "/" && numbers)))
      return Gap::join;
    if (marks.find_first_of("\t\n") != std::string_view::npos) return Gap::part;
    const bool pauses = marks.find_first_of(",;:.!?()[]{}|/\"'<>=") != std::string_view::npos ||
                        detail::hasAnyOf(marks, {"- ", "—", "·", "•", "›", "«", "»", "„", "→", "、",
                                                 "。", "「", "」", "【", "】"});
    return pauses ? Gap::pause : Gap::space;
  }

  std::optional<std::size_t> endOf(const Words& wanted, std::size_t index) const {
    std::string_view own = words_[index].text;
    // A gain need not be written with its sign.
    if (own.starts_with('+') && !wanted[0].text.starts_with('+')) own.remove_prefix(1);
    for (const Word& word : wanted) {
      for (std::string_view rest = word.text; !rest.empty();) {
        if (own.empty()) {
          const bool insideWord = rest.size() < word.text.size();
          if (++index == size() || (insideWord && words_[index].before > Gap::space))
            return std::nullopt;
          own = words_[index].text;
        }
        const std::size_t common = std::min(own.size(), rest.size());
        const bool number = word.isNumber() || words_[index].isNumber();
        if (number ? own != rest : own.substr(0, common) != rest.substr(0, common))
          return std::nullopt;
        own.remove_prefix(common);
        rest.remove_prefix(common);
      }
    }
    return own.empty() ? std::optional(index + 1) : std::nullopt;
  }

  std::string text_;
  std::vector<Word> words_;
};

/// The words of `text` with one space between them. Those that only `joining` parts stay one.
inline std::string wordsOf(std::string_view text, std::optional<Gap> joining = Gap::apostrophe) {
  std::string spaced;
  for (const Word& word : Words(text)) {
    if (!spaced.empty() && word.before > joining) spaced += ' ';
    spaced += word.text;
  }
  return spaced;
}

/// "full_name", "fullName" and "full-name" as "full name".
inline std::string wordsOfKey(std::string_view key) {
  return wordsOf(key, std::nullopt);
}

}  // namespace jevbridge::core
