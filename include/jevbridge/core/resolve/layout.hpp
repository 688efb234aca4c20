#pragma once

// What belongs together on the screen though the page's markup does not say so.

#include <algorithm>
#include <cmath>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

inline bool sharesLine(const Box& a, const Box& b) {
  return std::abs((a.y + a.height / 2) - (b.y + b.height / 2)) < std::max(a.height, b.height) / 2;
}

/// Puts `controls` in the order in which they are read on the screen, whatever the markup's.
inline void sortAsOnScreen(Controls& controls) {
  const bool rightToLeft = std::ranges::any_of(controls, [](const Control* control) {
    const auto code = detail::letterAt(control->name, 0).code;
    return code >= 0x590 && code <= 0x8FF;
  });
  std::ranges::stable_sort(controls, {}, [](const Control* each) { return each->box.y; });
  for (auto line = controls.begin(); line != controls.end();) {
    // Cards side by side have their buttons at about one height.
    const auto next = std::find_if(line + 1, controls.end(), [&](const Control* each) {
      return !sharesLine((*line)->box, each->box);
    });
    std::ranges::stable_sort(line, next, {}, [&](const Control* each) {
      return rightToLeft ? -each->box.x : each->box.x;
    });
    line = next;
  }
}

/// Whether `text` and `control` are in two cards that lie side by side. A column of `namesakes`
/// shows that they are rather two halves of one row.
inline bool areInNeighbouringCards(const Control& text, const Control& control,
                                   const Controls& namesakes) {
  const auto isAboveOrBelow = [&](const Control* other) {
    return std::abs(other->box.x - control.box.x) < 1 && !sharesLine(other->box, control.box);
  };
  return !text.context.empty() && !control.context.empty() &&
         std::ranges::none_of(namesakes, isAboveOrBelow);
}

/// The fields that go by the `text` that they hold, as in a list of names to edit: they have no
/// label, or share theirs with others.
inline Controls fieldsHolding(const Observation& page, std::string_view text) {
  const auto lettersOf = [](std::string name) {
    std::erase_if(name, isDigit);
    return name;
  };
  const std::string wanted = folded(text);
  Controls fields = pointersTo(page.controls);
  std::erase_if(fields, [&](const Control* field) {
    if (field->role != "textbox" || wanted.empty() || folded(field->value) != wanted ||
        isBehindCover(*field, page)) {
      return true;
    }
    return !field->name.empty() && std::ranges::none_of(page.controls, [&](const Control& other) {
      return &other != field && other.role == field->role &&
             lettersOf(other.name) == lettersOf(field->name);
    });
  });
  return fields;
}

/// The control that the text at `label` stands beside or just above, if it has no label of its
/// own. A checkbox may also come before its label.
inline const Control* labelledBy(const Box& label, const Controls& controls) {
  constexpr double widestGap = 250;
  constexpr double tallestGap = 30;
  const Control* nearest = nullptr;
  double least = widestGap;
  for (const Control* control : controls) {
    const Box& box = control->box;
    const double right = box.x - (label.x + label.width);
    const double below = box.y - (label.y + label.height);
    double gap = widestGap;
    if (sharesLine(label, box) && (box.x > label.x || isToggle(*control))) {
      gap = std::max({right, label.x - (box.x + box.width), 0.0});
    } else if (below > -2 && below < tallestGap && right < 0 && !isToggle(*control)) {
      gap = below + std::abs(box.x - label.x);
    }
    if (gap < least) nearest = control;
    least = std::min(least, gap);
  }
  if (nearest == nullptr) return nullptr;
  Controls line = controls;
  std::erase_if(line, [&](const Control* other) { return !sharesLine(other->box, nearest->box); });
  if (areCodeBoxes(line)) return line.front();
  // A dropdown is named after what it shows, where nothing else names it.
  const bool showsChoice =
      !nearest->submits && (!takesValue(*nearest) || nearest->name == nearest->value);
  return nearest->name.empty() || showsChoice ? nearest : nullptr;
}

}  // namespace jevbridge::core
