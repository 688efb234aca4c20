#pragma once

// What kind of thing a control is, and which controls belong together.

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

using Controls = std::vector<const Control*>;

inline Controls pointersTo(const std::vector<Control>& controls) {
  Controls pointers;
  pointers.reserve(controls.size());
  for (const auto& control : controls) pointers.push_back(&control);
  return pointers;
}

/// The controls of `page` that were not there `before`.
inline Controls newControls(const Observation& page, const Observation& before) {
  std::unordered_set<std::string_view> known;
  for (const auto& control : before.controls) known.insert(control.ref);
  Controls added = pointersTo(page.controls);
  std::erase_if(added, [&](const Control* control) { return known.contains(control->ref); });
  return added;
}

/// `roles` are separated by spaces.
inline bool hasRole(const Control& control, std::string_view roles) {
  return hasWords(roles, control.role);
}

inline bool isRadio(const Control& control) {
  return hasRole(control, "radio menuitemradio");
}

inline bool isToggle(const Control& control) {
  return control.checked || hasRole(control, "checkbox switch menuitemcheckbox") ||
         isRadio(control);
}

/// One of several answers to the question that its `group` asks.
inline bool isAnswer(const Control& control) {
  return isToggle(control) || hasRole(control, "option treeitem");
}

inline bool isTextField(const Control& control) {
  return control.editable || hasRole(control, "textbox searchbox spinbutton");
}

inline bool isDropdown(const Control& control) {
  return hasRole(control, "select combobox listbox");
}

/// Whether a supplied value, secret or file could go into it.
inline bool takesValue(const Control& control) {
  return isTextField(control) || isDropdown(control) || isToggle(control) ||
         hasRole(control, "slider file");
}

/// Whether it has an address, and that is no mere stand-in for a script.
inline bool leadsSomewhere(const Control& control) {
  return !control.href.empty() && !control.href.ends_with('#') &&
         !control.href.starts_with("javascript:");
}

inline const std::string& partedName(const Control& control) {
  return control.nameParts.empty() ? control.name : control.nameParts;
}

inline const std::string& partedContext(const Control& control) {
  return control.contextParts.empty() ? control.context : control.contextParts;
}

/// Whether two answers belong to the same question.
inline bool inOneGroup(const Control& a, const Control& b) {
  return a.role == b.role && a.form == b.form && a.group == b.group;
}

inline bool encloses(const Box& outer, const Box& inner) {
  constexpr double slack = 1;
  return inner.width > 0 && inner.x >= outer.x - slack && inner.y >= outer.y - slack &&
         inner.x + inner.width <= outer.x + outer.width + slack &&
         inner.y + inner.height <= outer.y + outer.height + slack;
}

/// Whether `face` is the widget that a library has drawn in place of a native select.
inline bool isFaceOf(const Control& face, const Control& select) {
  const auto holdsCentre = [](const Box& box, const Box& other) {
    return encloses(box, {other.x + other.width / 2, other.y + other.height / 2, 1, 1});
  };
  return select.role == "select" && face.role == "combobox" && face.coveredBy == select.coveredBy &&
         face.form == select.form &&
         (holdsCentre(select.box, face.box) || holdsCentre(face.box, select.box));
}

/// Whether these are the little boxes, side by side, that take one character of a code each.
inline bool areCodeBoxes(const Controls& controls) {
  constexpr double widestBox = 100;
  return controls.size() >= 3 && std::ranges::all_of(controls, [&](const Control* control) {
           return control->editable && control->box.width <= widestBox &&
                  control->box.y == controls[0]->box.y && control->box.height > 0;
         });
}

inline bool isBehindCover(const Control& control, const Observation& page) {
  return !page.cover.empty() && !control.coveredBy.empty();
}

/// Keeps the items with the highest score, and none that score zero.
template <class Item, class Score>
void keepBest(std::vector<Item>& items, Score score) {
  std::vector<Item> best;
  int highest = 1;
  for (const auto& item : items) {
    const int points = static_cast<int>(score(item));
    if (points > highest) best.clear();
    if (points >= highest) best.push_back(item);
    highest = std::max(highest, points);
  }
  items = std::move(best);
}

/// Keeps the items that pass `test`, if any do.
template <class Item, class Test>
void prefer(std::vector<Item>& items, Test test) {
  if (items.size() > 1) keepBest(items, [&](const Item& item) { return test(item) ? 2 : 1; });
}

}  // namespace jevbridge::core
