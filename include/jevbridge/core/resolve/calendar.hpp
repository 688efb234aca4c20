#pragma once

// Dates as people and date pickers write them, and finding a day in a picker.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

using Date = std::chrono::year_month_day;
using Month = std::chrono::year_month;

namespace detail {

/// English, German, French, Spanish, Italian, Portuguese and Dutch, as `wordsOf` spells them.
inline constexpr std::array<std::string_view, 12> monthNames{
    "jan january januar janvier enero gennaio janeiro januari",
    "feb february februar fevrier febrero febbraio fevereiro februari",
    "mar march marz mars marzo marco maart",
    "apr april avril abril aprile",
    "may mai mayo maggio maio mei",
    "jun june juni juin junio giugno junho",
    "jul july juli juillet julio luglio julho",
    "aug august aout agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct october oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dezember decembre diciembre dicembre dezembro"};

struct DateParts {
  unsigned year = 0;
  unsigned month = 0;
  /// The other numbers, in order, and how many of them came before the year.
  std::vector<unsigned> numbers;
  std::size_t beforeYear = 0;
};

inline DateParts datePartsOf(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return c == '.' || c == ','; }, ' ');
  const std::string words = wordsOf(spaced);
  DateParts parts;
  for (const auto word : piecesOf(words)) {
    const auto digits = word.substr(0, word.find_first_not_of("0123456789"));
    if (digits.size() == 4 && parts.year == 0) {
      parts.year = *numberOf<unsigned>(digits);
      parts.beforeYear = parts.numbers.size();
    } else if (digits.size() == 1 || digits.size() == 2) {
      parts.numbers.push_back(*numberOf<unsigned>(digits));
    }
    for (unsigned month = 1; month <= monthNames.size() && parts.month == 0; ++month) {
      if (hasWords(monthNames.at(month - 1), word)) parts.month = month;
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

struct DayCell {
  Date date;
  const Control* control = nullptr;
};

namespace detail {

inline std::vector<DayCell> labelledDays(const Controls& controls) {
  std::vector<DayCell> days;
  for (const Control* control : controls) {
    if (isTextField(*control)) continue;
    auto date = dateIn(control->name);
    for (const auto& alias : control->aliases) date = date ? date : dateIn(alias);
    if (date) days.push_back({*date, control});
  }
  return days;
}

inline unsigned dayNumberOf(const Control& control) {
  const auto number = numberOf<unsigned>(control.name.substr(0, control.name.find(' ')));
  return number && *number <= 31 && !isTextField(control) ? *number : 0;
}

/// The cells that count upwards, a run for each month or piece of a month.
inline std::vector<Controls> runsOfDays(const Controls& controls) {
  std::vector<Controls> runs;
  unsigned last = 0;
  for (const Control* control : controls) {
    const unsigned day = dayNumberOf(*control);
    if (day == 0) continue;
    if (runs.empty() || day < last) runs.emplace_back();
    // A cell and the button inside it are one day.
    if (day == last) runs.back().pop_back();
    runs.back().push_back(control);
    last = day;
  }
  return runs;
}

inline std::vector<Month> captionsOf(const Controls& controls,
                                     const std::vector<std::string_view>& lines) {
  std::vector<Month> months;
  const auto add = [&](std::string_view text) {
    const auto month = monthIn(text);
    if (month && (months.empty() || months.back() < *month)) months.push_back(*month);
  };
  std::ranges::for_each(lines, add);
  if (!months.empty()) return months;
  std::string pieces;
  for (const Control* control : controls) {
    if (dayNumberOf(*control) > 0) add(control->group);
    if (takesValue(*control)) pieces += control->value + " ";
  }
  // The month and the year may each have a line, a list or a field of their own.
  for (const auto line : lines) {
    if (datePartsOf(line).numbers.empty()) (pieces += line) += " ";
  }
  if (months.empty()) add(pieces);
  return months;
}

}  // namespace detail

/// The days that a calendar made of `controls` and `lines` of text offers, in reading order.
/// Empty if they are no calendar.
inline std::vector<DayCell> daysOf(const Controls& controls,
                                   const std::vector<std::string_view>& lines) {
  constexpr std::size_t week = 7;
  auto days = detail::labelledDays(controls);
  if (days.size() >= week) return days;
  days.clear();
  auto runs = detail::runsOfDays(controls);
  const auto months = detail::captionsOf(controls, lines);
  // The weeks are filled up with the last days of the month before and the first of the next.
  if (runs.size() > months.size() && detail::dayNumberOf(*runs[0][0]) > 3 * week) {
    runs.erase(runs.begin());
  }
  for (std::size_t index = 0; index < std::min(runs.size(), months.size()); ++index) {
    for (const Control* cell : runs[index]) {
      days.push_back({months[index] / std::chrono::day(detail::dayNumberOf(*cell)), cell});
    }
  }
  return days;
}

/// The arrow among `controls` that turns a calendar by one month, or null.
inline const Control* monthArrow(Controls controls, bool forward) {
  const std::string_view words = forward ? "next forward right later weiter nachster vor suivant "
                                           "siguiente successivo proximo volgende"
                                         : "prev previous back left earlier zuruck vorheriger "
                                           "precedent anterior precedente vorige";
  const std::string_view nearSigns = forward ? "> › → ▶ ► ❯ ▸" : "< ‹ ← ◀ ◄ ❮ ◂";
  const std::string_view farSigns = forward ? "» >>" : "« <<";
  keepBest(controls, [&](const Control* control) {
    std::string names = wordsOf(control->name);
    for (const auto& alias : control->aliases) names += " " + wordsOf(alias);
    if (control->disabled || sharesWord(names, "year years decade day")) return 0;
    if (sharesWord(names, words)) return hasWords(names, "month") ? 4 : 3;
    if (hasWords(nearSigns, control->name)) return 2;
    return hasWords(farSigns, control->name) ? 1 : 0;
  });
  if (controls.empty()) return nullptr;
  // Of two alike, the inner one turns months and the outer one years.
  return forward ? controls.front() : controls.back();
}

}  // namespace jevbridge::core
