#pragma once

// Which row, card or section `near` means.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/fit.hpp>

namespace jevbridge::core {

/// How `place` stands in the control's row or own name.
inline Standing standingBeside(const Control& control, const Phrase& place) {
  const Standing inRow = place.standingIn(partedContext(control));
  return inRow.fit != Fit::none ? inRow : place.standingIn(partedName(control));
}

/// Whether some cell or line of `text` is `place` and no more.
inline bool hasOwnCell(std::string_view text, const Phrase& place) {
  return std::ranges::any_of(piecesOf(text, '\n'), [&](std::string_view line) {
    return place.standingIn(line).fit == Fit::exact;
  });
}

/// Whether the row of `control` names `place` only as another record: under or after a word such
/// as "Manager", or in a later column than that in which `place` has a row of its own.
inline bool namesAnother(std::string_view text, const Phrase& place, const Control& control) {
  const auto relates = [](std::string_view label) { return Phrases(label).is(words::relations); };
  std::size_t own = 0;
  std::size_t earliest = std::string_view::npos;
  std::vector<std::string_view> headings;
  for (const auto line : piecesOf(text, '\n')) {
    const auto cells = cellsOf(line);
    if (cells.size() + 1 < headings.size() || cells.size() > headings.size()) headings = cells;
    const Standing standing = cells.size() > 1 ? place.standingIn(line) : Standing();
    if (standing.fit < Fit::same) continue;
    if (standing.fit == Fit::exact) earliest = std::min(earliest, standing.cell);
    if (folded(line) != folded(control.context)) continue;
    own = standing.cell;
    const auto cell = std::ranges::find_if(cells, [&](auto each) { return place.isIn(each); });
    if (cell != cells.end() && relates(headings[cell - cells.begin()])) return true;
  }
  std::string_view label;
  for (const auto part : piecesOf(partedContext(control), '\t')) {
    if (place.isIn(part))
      return earliest < own || relates(label) || relates(part.substr(0, part.find(':')));
    // In a table the cell before is another column's value.
    label = own == 0 && part.data() != partedContext(control).data() ? part : "";
  }
  return earliest < own;
}

/// Whether the row, card or group of `control` names `place` at all.
inline bool isNear(const Control& control, const Phrase& place) {
  return standingBeside(control, place).fit >= Fit::whole || place.isIn(control.group);
}

/// Of `controls`, those whose row, card or group is about `near`: the best, or with `every` all.
inline Controls controlsNear(const Controls& controls, const Observation& page,
                             std::string_view near, bool every = false) {
  struct Placed {
    const Control* control = nullptr;
    Standing row;
    Fit group = Fit::none;
  };
  const Phrase place(near);
  std::vector<Placed> placed;
  for (const Control* control : controls) {
    const Placed each{control, standingBeside(*control, place),
                      place.standingIn(control->group).fit};
    if (std::max(each.row.fit, each.group) >= Fit::whole) placed.push_back(each);
  }
  keepBest(placed, [&](const Placed& each) {
    const bool inRow = each.row.fit >= Fit::whole;
    if (inRow && (every || (each.row.fit >= Fit::same && each.group == Fit::exact))) return 5;
    if (each.row.fit >= Fit::same) return 4;
    if (each.group == Fit::exact) return 3;
    return inRow ? 2 : 1;
  });
  if (!every && !placed.empty()) {
    // "Ann Lee" beats "Ann Lee (guest)" in one column, and a row's first cell is its subject.
    const auto exact =
        std::ranges::find(placed, Fit::exact, [](auto& each) { return each.row.fit; });
    if (exact != placed.end()) {
      const Placed own = *exact;
      std::erase_if(placed, [&](const Placed& each) {
        return each.row.fit != Fit::exact && each.row.cell == own.row.cell &&
               each.control->group == own.control->group &&
               each.control->box.x == own.control->box.x;
      });
      prefer(placed, [](const Placed& each) { return each.row.cell == 1; });
    } else if (placed[0].group != Fit::exact) {
      // "Late fee for Invoice 7" is another row than that of "Invoice 7", even if that has no
      // button.
      const auto mentions = [](const Placed& each) {
        return each.row.fit == Fit::whole || (each.row.fit == Fit::same && each.row.cell > 1);
      };
      if (std::ranges::any_of(placed, mentions) && hasOwnCell(page.text, place))
        std::erase_if(placed, mentions);
    }
  }
  if (!every && placed.size() == 1 && placed[0].row.cell > 1 && placed[0].group != Fit::exact &&
      !Phrases(near).has(words::relations) && namesAnother(page.text, place, *placed[0].control)) {
    placed.clear();
  }
  Controls found;
  found.reserve(placed.size());
  for (const Placed& each : placed) found.push_back(each.control);
  return found;
}

}  // namespace jevbridge::core
