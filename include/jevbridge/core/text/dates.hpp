#pragma once

// The one reader of dates.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/lexicon/numbers.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

using Date = std::chrono::year_month_day;
using Month = std::chrono::year_month;

/// From 1 to 12, if `name` is a month's and nothing else.
inline std::optional<unsigned> monthNamed(std::string_view name) {
  const Phrases word(name);
  const auto* found = std::ranges::find_if(words::months, [&](auto list) { return word.is(list); });
  if (found == words::months.end()) return std::nullopt;
  return static_cast<unsigned>(found - words::months.begin()) + 1;
}

namespace detail {

struct DateParts {
  unsigned year = 0;
  unsigned month = 0;
  /// The other numbers, in order, and how many of them came before the year.
  std::vector<unsigned> numbers;
  std::size_t beforeYear = 0;
};

inline DateParts datePartsOf(std::string_view text) {
  const Words words(text);
  DateParts parts;
  std::size_t longestName = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string word = words[at].text;
    if (!words[at].isNumber()) {
      // "mar." may be a Tuesday, so the fuller or later name is the month.
      const auto month = monthNamed(word);
      if (month && word.size() >= longestName) parts.month = *month;
      if (month) longestName = std::max(longestName, word.size());
    } else if (!contains(word, ":")) {
      std::ranges::replace(word, ',', '.');
      for (const auto piece : piecesOf(word, '.')) {
        const std::string digits = digitsOf(piece);
        if (digits.size() == 4 && parts.year == 0) {
          parts.year = *numberOf<unsigned>(digits);
          parts.beforeYear = parts.numbers.size();
        } else if (digits.size() == 1 || digits.size() == 2) {
          parts.numbers.push_back(*numberOf<unsigned>(digits));
        }
      }
    }
  }
  return parts;
}

inline Month monthOf(unsigned year, unsigned month) {
  return std::chrono::year(static_cast<int>(year)) / std::chrono::month(month);
}

}  // namespace detail

/// "2027-03-04", "4 March 2027" or "Thursday, March 4th, 2027". "03/04/2027" could be two days,
/// and is none.
inline std::optional<Date> dateIn(std::string_view text) {
  auto [year, month, numbers, beforeYear] = detail::datePartsOf(text);
  if (year == 0 || numbers.empty() || (month == 0 && numbers.size() != 2)) return std::nullopt;
  unsigned day = numbers[0];
  if (month == 0) {
    const bool dayFirst = beforeYear > 0 && numbers[0] > 12;
    if (beforeYear > 0 && !dayFirst && numbers[1] <= 12 && numbers[0] != numbers[1])
      return std::nullopt;
    month = numbers[dayFirst ? 1 : 0];
    day = numbers[dayFirst ? 0 : 1];
  }
  const Date date = detail::monthOf(year, month) / std::chrono::day(day);
  return date.ok() ? std::optional(date) : std::nullopt;
}

/// Whether `text` is `date` in some reading: "03/04/2027" may be either day.
inline bool mayBeDate(std::string_view text, const Date& date) {
  if (const auto clear = dateIn(text)) return clear == date;
  const auto parts = detail::datePartsOf(text);
  const std::vector<unsigned> wanted{static_cast<unsigned>(date.day()),
                                     static_cast<unsigned>(date.month())};
  return static_cast<int>(parts.year) == static_cast<int>(date.year()) &&
         std::ranges::is_permutation(parts.numbers, wanted);
}

/// A calendar's caption: "March 2027" or "2027年3月".
inline std::optional<Month> monthIn(std::string_view text) {
  const auto parts = detail::datePartsOf(text);
  if (parts.year == 0 || parts.numbers.size() != (parts.month == 0 ? 1 : 0)) return std::nullopt;
  const Month month =
      detail::monthOf(parts.year, parts.month == 0 ? parts.numbers[0] : parts.month);
  return month.ok() ? std::optional(month) : std::nullopt;
}

inline std::string isoText(const Date& date) {
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace jevbridge::core
