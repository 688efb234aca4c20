#pragma once

// What a page says the value or state of something is, for `expect ... to be ...`.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

namespace detail {

/// The amount in "$1,042.00" or "42 items", where nothing but a currency comes before it.
inline std::optional<double> amountIn(std::string_view text) {
  const auto start = text.find_first_of("0123456789");
  if (start == std::string_view::npos) return std::nullopt;
  const auto before = text.substr(0, start);
  if (std::ranges::any_of(before,
                          [](char c) { return (c >= 'a' && c <= 'z') || c == '<' || c == '>'; })) {
    return std::nullopt;
  }
  const auto end = std::min(text.find_first_not_of("0123456789.,", start), text.size());
  const auto after = text.substr(end);
  if (after.find_first_of("0123456789") != std::string_view::npos ||
      (!after.empty() && isAsciiLetter(after[0]))) {
    return std::nullopt;
  }
  std::string digits(text.substr(start, end - start));
  if (!isDigit(digits.back())) digits.pop_back();
  const auto comma = digits.rfind(',');
  const bool decimalComma = comma != std::string::npos && digits.size() - comma <= 3;
  std::erase(digits, decimalComma ? '.' : ',');
  std::ranges::replace(digits, ',', '.');
  const auto amount = numberOf<double>(digits);
  const bool negative = contains(before, "-") || contains(before, "−");
  return amount && negative ? -*amount : amount;
}

/// What follows `label` in `cell`, if the label is there as whole words.
inline std::optional<std::string_view> afterLabel(std::string_view cell, const Phrase& label,
                                                  std::size_t from) {
  for (auto end = from + 1; end <= cell.size() && end - from < 4 * label.words().size() + 8;
       ++end) {
    // Neighbouring elements may have no space between them: "StatusPaid".
    const bool inWord =
        end < cell.size() &&
        ((cell[end] >= 'a' && cell[end] <= 'z') || (isDigit(cell[end - 1]) && isDigit(cell[end])) ||
         (cell[end - 1] < 'a' && isAsciiLetter(cell[end - 1]) && isAsciiLetter(cell[end])));
    if (inWord) continue;
    if (label.closenessTo(cell.substr(from, end - from)) < Closeness::sameWords) continue;
    auto rest = trimmed(cell.substr(end));
    for (const std::string_view link : {":", "：", "=", "- ", "– ", "— ", "is "}) {
      if (rest.starts_with(link)) rest = trimmed(rest.substr(link.size()));
    }
    return rest;
  }
  return std::nullopt;
}

using Row = std::vector<std::string_view>;

inline bool rowHolds(const Row& row, const Phrase& near) {
  return std::ranges::any_of(row, [&](auto cell) { return near.standingIn(cell) > 0; });
}

/// The cells under a column's heading: those of the rows `near` something, or of the only row.
inline void readColumn(const std::vector<Row>& rows, std::size_t heading, std::size_t column,
                       std::string_view near, std::vector<std::string>& readings) {
  std::vector<const Row*> below;
  for (auto at = heading + 1; at < rows.size() && rows[at].size() == rows[heading].size(); ++at) {
    if (near.empty() || rowHolds(rows[at], Phrase(near))) below.push_back(&rows[at]);
  }
  if (below.size() == 1) readings.emplace_back((*below[0])[column]);
}

}  // namespace detail

/// Whether `seen` is the value `expected`. A plain number may be shown with a currency, a unit or
/// other separators.
inline bool isSameValue(std::string_view seen, std::string_view expected) {
  const auto bare = [](std::string_view text) {
    std::string plain = folded(text);
    std::erase(plain, ' ');
    if (plain.ends_with('.')) plain.pop_back();
    return plain;
  };
  if (bare(seen) == bare(expected)) return true;
  const auto number = numberOf<double>(trimmed(expected));
  if (!number) return false;
  // Many digits, or a leading zero, make a code, which a mask may break up but must not round.
  const bool code = expected.size() > 6 || (expected.size() > 2 && expected[0] == '0');
  if (code && std::ranges::all_of(expected, isDigit)) {
    std::string digits = bare(seen);
    std::erase_if(digits, [](char c) { return contains("()-/,", std::string_view(&c, 1)); });
    return digits == expected;
  }
  return detail::amountIn(seen) == number;
}

/// Whether a reading is a sum or a count, with no word beside it.
inline bool isBareAmount(std::string_view reading) {
  return std::ranges::none_of(reading, isAsciiLetter) && detail::amountIn(reading);
}

/// What the page's `text` gives beside or under `label`, in the row that holds `near` if given.
inline std::vector<std::string> valuesBeside(std::string_view text, std::string_view label,
                                             std::string_view near = {}) {
  const Phrase phrase(label);
  std::vector<detail::Row> rows;
  for (const auto line : piecesOf(text, '\n')) rows.push_back(cellsOf(line));
  std::vector<std::string> leading;
  // "Grand total" speaks for "Total" only where nothing is called just that.
  std::vector<std::string> inner;
  std::vector<std::string> under;
  const auto nextFilled = [](const detail::Row& row, std::size_t from) {
    while (from < row.size() && row[from].empty()) ++from;
    return from;
  };
  const auto onlyCell = [&](const detail::Row& row) {
    const auto first = nextFilled(row, 0);
    return first < row.size() && nextFilled(row, first + 1) == row.size() ? row[first]
                                                                          : std::string_view();
  };
  for (std::size_t line = 0; line < rows.size(); ++line) {
    const auto& row = rows[line];
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto cell = trimmed(row[column]);
      if (!contains(wordsOf(cell), phrase.words())) continue;
      auto rest = detail::afterLabel(cell, phrase, 0);
      const bool leads = rest.has_value();
      auto& readings = leads ? leading : inner;
      for (auto at = cell.find(' '); !rest && at != std::string_view::npos;
           at = cell.find(' ', at + 1)) {
        rest = detail::afterLabel(cell, phrase, at + 1);
      }
      if (!rest) continue;
      if (rest->empty() && row.size() > 1)
        detail::readColumn(rows, line, column, near, leads ? under : inner);
      if (!near.empty() && !detail::rowHolds(row, Phrase(near))) continue;
      if (!rest->empty()) {
        readings.emplace_back(*rest);
      } else if (const auto beside = nextFilled(row, column + 1); beside < row.size()) {
        readings.emplace_back(row[beside]);
      } else if (!onlyCell(row).empty() && line + 1 < rows.size() &&
                 !onlyCell(rows[line + 1]).empty()) {
        readings.emplace_back(onlyCell(rows[line + 1]));
      }
    }
  }
  // The sum beside "Total" is the total, whatever a column of that name holds.
  if (std::ranges::none_of(leading, isBareAmount))
    leading.insert(leading.begin(), under.begin(), under.end());
  return leading.empty() ? inner : leading;
}

/// The ways in which `control` says what it holds; the first is the one a person sees.
inline std::vector<std::string> valuesOf(const Control& control) {
  if (isToggle(control)) {
    if (control.checked.value_or(false)) return {"checked", "true", "on", "yes"};
    return {"unchecked", "false", "off", "no"};
  }
  std::vector<std::string> values{control.value};
  for (const auto& option : control.options) {
    if (option.selected) values.insert(values.end(), {option.label, option.value});
  }
  return values;
}

/// Which of `state` and its opposite the control is in; empty where it has neither.
inline std::string_view stateBeside(const Control& control, std::string_view state) {
  const auto either = [](std::optional<bool> flag, std::string_view yes, std::string_view no) {
    if (!flag) return std::string_view();
    return *flag ? yes : no;
  };
  if (hasWords("enabled disabled", state)) return either(control.disabled, "disabled", "enabled");
  if (hasWords("checked unchecked", state)) {
    return either(control.checked ? control.checked : control.selected, "checked", "unchecked");
  }
  if (hasWords("selected unselected", state)) {
    return either(control.selected ? control.selected : control.checked, "selected", "unselected");
  }
  if (hasWords("expanded collapsed", state))
    return either(control.expanded, "expanded", "collapsed");
  if (hasWords("focused unfocused", state)) return either(control.focused, "focused", "unfocused");
  if (!takesValue(control)) return {};
  if (hasWords("invalid valid", state)) return either(control.invalid, "invalid", "valid");
  return either(trimmed(control.value).empty(), "empty", "filled");
}

}  // namespace jevbridge::core
