#pragma once

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace jevbridge::core {

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

inline std::string asciiLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

inline bool isAsciiLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// As `std::from_chars`, which the libc++ of most Macs has only for integers.
template <class Number>
std::from_chars_result readNumber(std::string_view text, Number& number) {
  if constexpr (std::is_integral_v<Number>) {
    return std::from_chars(text.data(), text.data() + text.size(), number);
  } else {
    // strtod's decimal point depends on the host's locale, so it is given none: 1.5 as 15e-1.
    std::string digits(text.starts_with('-') ? "-" : "");
    std::size_t at = digits.size();
    const auto isDigit = [&](std::size_t i) {
      return i < text.size() && text[i] >= '0' && text[i] <= '9';
    };
    long long power = 0;
    while (isDigit(at)) digits += text[at++];
    if (text.substr(at).starts_with('.')) {
      for (++at; isDigit(at); --power) digits += text[at++];
    }
    if (digits.empty() || digits == "-") return {text.data(), std::errc::invalid_argument};
    if (at + 1 < text.size() && (text[at] == 'e' || text[at] == 'E')) {
      const std::size_t from = at + (text[at + 1] == '+' && isDigit(at + 2) ? 2 : 1);
      int exponent = 0;
      const auto read = readNumber(text.substr(from), exponent);
      if (read.ec == std::errc()) at = read.ptr - text.data();
      power += exponent;
    }
    const double value = std::strtod((digits + "e" + std::to_string(power)).c_str(), nullptr);
    if (std::isinf(value)) return {text.data() + at, std::errc::result_out_of_range};
    number = value;
    return {text.data() + at, std::errc()};
  }
}

/// The number that `text` is, if it is nothing else.
template <class Number>
std::optional<Number> numberOf(std::string_view text) {
  Number number{};
  const auto [end, error] = readNumber(text, number);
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

/// The lines of `text` that `other` lacks, or has fewer of.
inline std::vector<std::string_view> linesOnlyIn(std::string_view text, std::string_view other) {
  const auto others = piecesOf(other, '\n');
  std::unordered_multiset<std::string_view> unmatched(others.begin(), others.end());
  auto lines = piecesOf(text, '\n');
  std::erase_if(lines, [&](std::string_view line) { return !unmatched.extract(line).empty(); });
  return lines;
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

/// Whether all of `text` fits `pattern`, where `*` is any run of bytes and `?` any one.
inline bool globMatches(std::string_view pattern, std::string_view text) {
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t star = std::string_view::npos;
  std::size_t resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = t;
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == text[t])) {
      ++p;
      ++t;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

/// `"a", "b", "c"`.
inline std::string quotedList(const std::vector<std::string>& names) {
  std::string list;
  for (const auto& name : names) list += (list.empty() ? "\"" : ", \"") + name + '"';
  return list;
}

inline std::string digitsOf(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !isDigit(c); });
  return digits;
}

inline bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// `text` in NFKC, with straight quotes and one kind of hyphen and minus.
inline std::string normalised(std::string_view text, bool foldCase = false) {
  if (isAscii(text)) return foldCase ? asciiLower(text) : std::string(text);
  const auto straighten = [](utf8proc_int32_t c, void*) -> utf8proc_int32_t {
    if (c == U'‘' || c == U'’') return '\'';
    if ((c >= 0x2010 && c <= 0x2013) || c == U'−') return '-';
    return c == U'“' || c == U'”' ? '"' : c;
  };
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                                     (foldCase ? UTF8PROC_CASEFOLD : 0)),
      straighten, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? asciiLower(text) : std::string(reinterpret_cast<char*>(mapped), size);
}

/// The form in which texts are compared: normalised, case folded, with single spaces.
inline std::string folded(std::string_view text) {
  std::string lower = normalised(text, true);
  std::size_t length = 0;
  for (const char c : lower) {
    const bool blank = c == ' ' || (c >= '\t' && c <= '\r');
    if (blank && (length == 0 || lower[length - 1] == ' ')) continue;
    lower[length++] = blank ? ' ' : c;
  }
  lower.resize(length > 0 && lower[length - 1] == ' ' ? length - 1 : length);
  return lower;
}

/// The longest start of `text` within `maxBytes` that ends on a whole code point.
inline std::string_view utf8Prefix(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return text;
  while (maxBytes > 0 && (static_cast<unsigned char>(text[maxBytes]) & 0xC0) == 0x80) --maxBytes;
  return text.substr(0, maxBytes);
}

/// `text`, cut to about `maxBytes` with an ellipsis where it is longer.
inline std::string shortened(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  return std::string(utf8Prefix(text, maxBytes)) + "…";
}

/// `text` with U+FFFD for each byte that is not UTF-8.
inline std::string wellFormed(std::string_view text) {
  std::string clean;
  clean.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t codePoint = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &codePoint);
    clean += size > 0 ? text.substr(0, size) : "\uFFFD";
    text.remove_prefix(size > 0 ? size : 1);
  }
  return clean;
}

inline std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t above = row[j + 1];
      row[j + 1] = std::min({above + 1, row[j] + 1, diagonal + (letter == b[j] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

/// " (did you mean …?)" with the known name nearest to a misspelt one; else all the known names.
inline std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
  const std::string wanted = asciiLower(utf8Prefix(unknown, 64));
  const std::string* nearest = nullptr;
  std::size_t least = wanted.size() / 2 + 2;
  std::string all;
  for (const auto& name : known) {
    const std::string lower = asciiLower(name);
    std::size_t distance = editDistance(wanted, lower);
    if (wanted.size() > 3 && contains(lower, wanted)) distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
    all += (all.empty() ? "" : ", ") + name;
  }
  if (nearest) return " (did you mean \"" + *nearest + "\"?)";
  return all.empty() ? "" : " (known: " + all + ")";
}

}  // namespace jevbridge::core
