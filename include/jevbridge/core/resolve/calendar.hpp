#pragma once

// Finding a day in a date picker.

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/layout.hpp>
#include <jevbridge/core/resolve/rank.hpp>
#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/lexicon/widgets.hpp>

namespace jevbridge::core {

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
  std::string pieces;
  for (const Control* control : controls) {
    if (dayNumberOf(*control) > 0) add(control->group);
    if (takesValue(*control)) pieces += control->value + " ";
  }
  if (months.empty()) std::ranges::for_each(lines, add);
  if (!months.empty()) return months;
  // The month and the year may each have a line, a list or a field of their own.
  for (const auto line : lines) {
    if (datePartsOf(line).numbers.empty()) (pieces += line) += " ";
  }
  add(pieces);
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

namespace detail {

inline Phrases namesOfArrow(const Control& control) {
  std::string names = control.name;
  for (const auto& alias : control.aliases) names += "\n" + alias;
  return Phrases(names);
}

}  // namespace detail

/// The arrow among `controls` that turns a calendar by one month, or null.
inline const Control* monthArrow(Controls controls, bool forward) {
  const std::string_view nearSigns = forward ? "> › → ▶ ► ❯ ▸" : "< ‹ ← ◀ ◄ ❮ ◂";
  const std::string_view farSigns = forward ? "» >>" : "« <<";
  keepBest(controls, [&](const Control* control) {
    const Phrases names = detail::namesOfArrow(*control);
    if (control->disabled || names.has(words::yearUnit) || names.has(words::otherUnits)) return 0;
    if (names.has(forward ? words::turning.yes : words::turning.no))
      return names.has(words::monthUnit) ? 4 : 3;
    if (hasWords(nearSigns, control->name)) return 2;
    return hasWords(farSigns, control->name) ? 1 : 0;
  });
  if (controls.empty()) return nullptr;
  // Of two alike, the inner one turns months and the outer one years.
  return forward ? controls.front() : controls.back();
}

/// The arrow that says it turns by one year, or null.
inline const Control* yearArrow(const Controls& controls, bool forward) {
  const auto found = std::ranges::find_if(controls, [&](const Control* control) {
    const Phrases names = detail::namesOfArrow(*control);
    return !control->disabled && names.has(words::yearUnit) && !names.has(words::otherUnits) &&
           names.has(forward ? words::turning.yes : words::turning.no);
  });
  return found == controls.end() ? nullptr : *found;
}

/// The button right beside `field` that opens its calendar, or null.
inline const Control* calendarButton(const Observation& page, const Control& field) {
  constexpr double widestGap = 150;
  const auto own = std::ranges::find(page.controls, field.ref, &Control::ref);
  for (const std::ptrdiff_t offset : {1, 2, -1}) {
    const auto at = (own - page.controls.begin()) + offset;
    if (own == page.controls.end() || at < 0 || at >= std::ssize(page.controls)) continue;
    const Control& button = page.controls[at];
    const Box& box = button.box;
    const double gap =
        std::max(box.x - field.box.x - field.box.width, field.box.x - box.x - box.width);
    const bool named =
        box.width < 3 * box.height && detail::namesOfArrow(button).has(words::calendar);
    // What follows the next field is that one's.
    const bool foreign = offset == 2 ? takesValue(own[1]) : offset < 0 && gap > 2;
    if (hasRole(button, "button clickable") && sharesLine(box, field.box) && gap < widestGap &&
        !foreign && (button.hasPopup || named) && !speaksOfCommitting(button.name)) {
      return &button;
    }
  }
  return nullptr;
}

}  // namespace jevbridge::core
