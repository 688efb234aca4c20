#pragma once

// Which row of a table is about something, and which only mention it.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

namespace detail {

/// The words of each row that holds `subject` only as a part of a cell, while another row of its
/// table has a cell of just that in the same column or an earlier one.
inline std::vector<std::string> rowsMentioning(std::string_view text, const Phrase& subject) {
  constexpr auto nowhere = std::string_view::npos;
  std::vector<std::string> rows;
  std::vector<std::pair<std::size_t, std::string_view>> mentions;
  std::size_t ownColumn = nowhere;
  const auto endTable = [&] {
    for (const auto& [column, line] : mentions) {
      if (ownColumn <= column) rows.push_back(wordsOf(line));
    }
    mentions.clear();
    ownColumn = nowhere;
  };
  for (const auto line : piecesOf(text, '\n')) {
    if (!contains(line, "\t")) {
      endTable();
    } else if (subject.standingIn(line) > 0) {
      const auto cells = cellsOf(line);
      const auto columnWhere = [&](auto test) {
        return static_cast<std::size_t>(std::ranges::find_if(cells, test) - cells.begin());
      };
      const auto whole =
          columnWhere([&](auto cell) { return subject.closenessTo(cell) >= Closeness::sameWords; });
      const auto part = columnWhere([&](auto cell) { return subject.standingIn(cell) > 0; });
      if (whole < cells.size()) {
        ownColumn = std::min(ownColumn, whole);
      } else if (part < cells.size()) {
        mentions.emplace_back(part, line);
      }
    }
  }
  endTable();
  return rows;
}

}  // namespace detail

/// Drops the controls of rows such as "Invoice 8, late fee for Invoice 7", where "Invoice 7" has a
/// row of its own in the page's `text`.
inline void dropMentions(Controls& controls, std::string_view text, const Phrase& subject) {
  if (controls.empty()) return;
  auto rows = detail::rowsMentioning(text, subject);
  std::ranges::sort(rows);
  std::erase_if(controls, [&](const Control* control) {
    const std::string row = wordsOf(control->context);
    const auto next = std::ranges::lower_bound(rows, row);
    if (row.empty() || next == rows.end()) return false;
    return control->context.ends_with("…") ? next->starts_with(row) : *next == row;
  });
}

}  // namespace jevbridge::core
