#pragma once

// What a page says the value or state of something is.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/fit.hpp>
#include <jevbridge/core/text/values.hpp>

namespace jevbridge::core {

/// What one occurrence of a label gives.
struct Reading {
  /// A cell may label the one beside it or the one below, so there may be two.
  std::vector<std::string> values;
  /// The page ties it to the label, by a colon or a table; it does not merely come next.
  bool tied = false;
};

namespace detail {

struct Labelled {
  std::string rest;
  bool tied = false;
};

/// What follows `label` in `cell`, if a clause of it begins with all of that label.
inline std::optional<Labelled> afterLabel(std::string_view cell, const Phrase& label) {
  if (!label.words().mayBeIn(cell)) return std::nullopt;
  const Words words(cell);
  for (const Span span : words.find(label.words())) {
    const Span clause = words.widened(span, Gap::space);
    // One value may run into the next label: "Items: 3 Total: 42".
    std::size_t first = span.first;
    while (first > clause.first && !words[first - 1].isNumber()) --first;
    std::string_view rest = words.text().substr(words[span.last - 1].end);
    if (words.gapBefore(span.last) <= Gap::join && !words[span.last].isNumber() &&
        !(words[span.last].before == Gap::tight && words[span.last].capital)) {
      continue;
    }
    // A remark belongs to the label, unless it is an accountant's negative sum.
    const auto close = rest.find(')');
    if (trimmed(rest).starts_with('(') && close != std::string_view::npos &&
        (hasLetters(rest.substr(0, close)) || !trimmed(rest.substr(close + 1)).empty())) {
      rest.remove_prefix(close + 1);
    }
    if (label.fitTo({words.text().begin() + words[first].begin, rest.begin()}) < Fit::whole)
      continue;
    Labelled found;
    rest = trimmed(rest);
    for (const std::string_view link : {"*", ":", "=", "- ", "— ", "is "}) {
      if (!rest.starts_with(link)) continue;
      rest = trimmed(rest.substr(link.size()));
      found.tied = link != "*";
    }
    for (const std::string_view next : {" | ", " · ", " • ", "; "})
      rest = rest.substr(0, rest.find(next));
    found.rest = rest;
    return found;
  }
  return std::nullopt;
}

using Row = std::vector<std::string_view>;

inline bool rowHolds(const Row& row, const Phrase& near) {
  return near.isIn({row.front().begin(), row.back().end()});
}

/// The cells under a column's heading: those of the rows `near` something, or of the only row.
inline std::vector<std::string> columnUnder(const std::vector<Row>& rows, std::size_t heading,
                                            std::size_t column, std::string_view near) {
  const Phrase place(near);
  std::vector<const Row*> below;
  for (auto at = heading + 1; at < rows.size() && rows[at].size() == rows[heading].size(); ++at)
    below.push_back(&rows[at]);
  if (near.empty() && below.size() != 1) return {};
  if (!near.empty()) {
    keepBest(below, [&](const Row* row) {
      const Fit fit = place.standingIn({row->front().begin(), row->back().end()}).fit;
      return fit >= Fit::whole ? fit : Fit::none;
    });
  }
  std::vector<std::string> cells;
  cells.reserve(below.size());
  for (const Row* row : below) cells.emplace_back((*row)[column]);
  return cells;
}

}  // namespace detail

/// What the page's `text` gives beside or under `label`, in the row that holds `near` if given.
inline std::vector<Reading> readingsBeside(std::string_view text, std::string_view label,
                                           std::string_view near = {}) {
  const Phrase phrase(label);
  const Phrase place(near);
  std::vector<detail::Row> rows;
  for (const auto line : piecesOf(text, '\n')) rows.push_back(cellsOf(line));
  const auto filledOf = [](detail::Row row) {
    std::erase(row, "");
    return row;
  };
  std::vector<Reading> readings;
  for (std::size_t line = 0; line < rows.size(); ++line) {
    const auto& row = rows[line];
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto labelled = detail::afterLabel(row[column], phrase);
      if (!labelled) continue;
      const bool heads = labelled->rest.empty() && row.size() > 1;
      const auto under =
          heads ? detail::columnUnder(rows, line, column, near) : std::vector<std::string>();
      const auto after = filledOf({row.begin() + column + 1, row.end()});
      if (!near.empty() && !detail::rowHolds(row, place)) {
        for (const auto& cell : under) readings.push_back({{cell}, true});
      } else if (!labelled->rest.empty()) {
        readings.push_back({{labelled->rest}, labelled->tied});
      } else if (!after.empty() && (quantityOf(after[0]) || under.empty())) {
        // The sum beside "Total" is the total, whatever a column of that name holds.
        readings.push_back({{std::string(after[0])}, filledOf(row).size() == 2});
      } else if (!under.empty()) {
        readings.push_back({under});
        if (row.size() == 2 && column == 0) readings.back().values.emplace_back(after[0]);
      } else if (filledOf(row).size() == 1 && line + 1 < rows.size()) {
        if (const auto next = filledOf(rows[line + 1]); next.size() == 1)
          readings.push_back({{std::string(next[0])}, labelled->tied});
      }
    }
  }
  return readings;
}

/// The ways in which `control` says what it holds; the first is the one a person sees.
inline std::vector<std::string> valuesOf(const Control& control) {
  if (control.mixed) return {"partly checked"};
  if (isToggle(control)) {
    if (control.checked.value_or(false)) return {"checked", "true", "on", "yes"};
    return {"unchecked", "false", "off", "no"};
  }
  std::vector<std::string> values{control.value};
  // A dropdown that is typed into keeps its choices beside its field.
  if (control.value.empty() && !control.shown.empty()) values.clear();
  for (const auto piece : piecesOf(control.shown, '\n')) values.emplace_back(piece);
  if (values.empty()) values.emplace_back();
  if (control.range) values.push_back(fmt::to_string(control.range->now));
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
    if (control.mixed) return "partly checked";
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
