#pragma once

// Whether two texts are one value.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/lexicon/answers.hpp>
#include <jevbridge/core/text/quantities.hpp>

namespace jevbridge::core {

/// The state that a word such as "yes" or "off" asks of a checkbox.
inline std::optional<bool> truthOf(std::string_view text) {
  const Phrases word(text);
  if (word.is(words::truth.yes)) return true;
  if (word.is(words::truth.no)) return false;
  return std::nullopt;
}

namespace detail {

inline bool hasLetters(std::string_view text) {
  return !std::ranges::all_of(Words(text), &Word::isNumber);
}

/// The runs of digits.
inline std::vector<std::string_view> digitRunsOf(std::string_view text) {
  std::vector<std::string_view> runs;
  for (auto at = text.find_first_of("0123456789"); at != std::string_view::npos;) {
    runs.push_back(text.substr(at, text.find_first_not_of("0123456789", at) - at));
    at = text.find_first_of("0123456789", at + runs.back().size());
  }
  return runs;
}

/// Whether `shown` is `typed` with only separators dropped and only punctuation added.
inline bool sameButForSeparators(std::string_view typed, std::string_view shown) {
  const std::string_view separators = hasLetters(typed) ? " -" : " -()/.,:+";
  while (!typed.empty() || !shown.empty()) {
    if (!typed.empty() && !shown.empty() && typed.front() == shown.front()) {
      typed.remove_prefix(1);
      shown.remove_prefix(1);
    } else if (const Letter next = letterAt(shown, 0); !shown.empty() && !next.spells()) {
      shown.remove_prefix(next.size);
    } else if (!typed.empty() && contains(separators, typed.substr(0, 1))) {
      typed.remove_prefix(1);
    } else {
      return false;
    }
  }
  return true;
}

inline bool gainedCountryCode(std::string_view typed, std::string_view shown) {
  const std::string national = digitsOf(typed);
  const std::string full = digitsOf(shown);
  return shown.starts_with('+') && !typed.starts_with('+') && national.size() >= 6 &&
         full.ends_with(national) && full.size() <= national.size() + 3;
}

/// Two ways to write one day, with nothing else such as a time.
inline bool areOneDate(std::string_view a, std::string_view b) {
  constexpr std::size_t longestDate = 40;
  const auto isBare = [](std::string_view text) {
    return text.size() < longestDate &&
           digitRunsOf(text).size() == (datePartsOf(text).month == 0 ? 3 : 2);
  };
  return isBare(a) && isBare(b) && dateIn(a) && dateIn(a) == dateIn(b);
}

}  // namespace detail

/// Whether a field that shows `shownText` has only reformatted `typedText`.
inline bool sameContent(std::string_view typedText, std::string_view shownText) {
  const std::string typed = folded(typedText);
  const std::string shown = folded(shownText);
  if (typed == shown || detail::areOneDate(typed, shown)) return true;
  if (detail::hasLetters(typed)) return detail::sameButForSeparators(typed, shown);
  const auto runs = detail::digitRunsOf(typed);
  const auto shownRuns = detail::digitRunsOf(shown);
  // A mask for the other order keeps the digits of "2027-03-04", as "20/27/0304".
  if (runs.size() == 3 && shownRuns.size() == 3 && runs[1].size() == 2 &&
      shownRuns[1].size() == 2 && (runs[0].size() == 4) != (shownRuns[0].size() == 4)) {
    return false;
  }
  if (detail::gainedCountryCode(typed, shown)) return true;
  const auto meant = soleQuantity(typed);
  const auto held = soleQuantity(shown);
  // A code keeps its leading zeros.
  const bool code = runs.size() == 1 && runs[0].size() > 2 && runs[0][0] == '0';
  if (meant && held && !code) return held->mayBe(meant->value) || meant->mayBe(held->value);
  const auto asNumber = [](std::string_view run) { return numberOf<double>(run); };
  return (runs.size() > 1 && std::ranges::equal(runs, shownRuns, {}, asNumber, asNumber)) ||
         detail::sameButForSeparators(typed, shown);
}

/// Whether `seen` is the value `expected`. A plain number may be shown with a currency, a unit or
/// other separators, and a date in other words.
inline bool isSameValue(std::string_view seen, std::string_view expected) {
  const auto bare = [](std::string_view text) {
    std::string plain = folded(text);
    std::erase(plain, ' ');
    if (plain.ends_with('.')) plain.pop_back();
    return plain;
  };
  if (bare(seen) == bare(expected) || detail::areOneDate(seen, expected)) return true;
  // A code may be broken up by a mask, and keeps its leading zeros.
  if (!expected.empty() && std::ranges::all_of(expected, isDigit)) {
    std::string digits = bare(seen);
    std::erase_if(digits, [](char c) { return contains("()-/", std::string_view(&c, 1)); });
    if (expected.size() > 6 && digits == expected && seen[0] != '-') return true;
    if (expected.size() > 2 && expected[0] == '0') return false;
  }
  const auto wanted = soleQuantity(expected);
  const auto shown = soleQuantity(seen);
  if (!wanted || !shown || wanted->value != shown->value) return false;
  const auto unitOf = [](std::string_view text) {
    std::string unit = folded(text);
    std::erase_if(unit, [](char c) { return contains("0123456789 .,'+-()", {&c, 1}); });
    return unit;
  };
  return unitOf(expected).empty() || unitOf(expected) == unitOf(seen);
}

}  // namespace jevbridge::core
