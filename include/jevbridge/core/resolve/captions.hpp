#pragma once

// Controls that a person calls by words which the page does not give them as a name.

#include <algorithm>
#include <string>
#include <string_view>

#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::core {

namespace detail {

inline bool showsNoLabel(const Control& field, const Observation& page) {
  return field.name.empty() || !showsText(page.text, field.name);
}

/// Whether no other text field is `together` with it.
template <class Test>
bool isOnlyField(const Control& field, const Observation& page, Test together) {
  return std::ranges::none_of(page.controls, [&](const Control& other) {
    return &other != &field && isTextField(other) && together(other);
  });
}

inline bool isCaptioned(const Control& field, const Observation& page, std::string_view name) {
  const Phrase caption(name);
  if (!field.editable || caption.fitTo(field.name) != Fit::none) return false;
  const auto bearsOut = [&](const std::string& alias) {
    return Phrase(alias).fitTo(name, {.list = words::aroundFields}) >= Fit::whole;
  };
  if (caption.fitTo(field.group) >= Fit::same && std::ranges::any_of(field.aliases, bearsOut))
    return true;
  if (!showsNoLabel(field, page)) return false;
  const auto inRow = [&](const Control& other) { return other.context == field.context; };
  const auto inForm = [&](const Control& other) { return other.form == field.form; };
  const auto sendsIt = [&](const Control& button) {
    return button.submits && inForm(button) && sharesLine(button.box, field.box) &&
           caption.fitTo(button.name) >= Fit::same;
  };
  const std::string_view row = partedContext(field);
  return (caption.fitTo(row.substr(0, row.find('\t'))) >= Fit::same &&
          isOnlyField(field, page, inRow)) ||
         (std::ranges::any_of(page.controls, sendsIt) && isOnlyField(field, page, inForm));
}

/// The label of "leave as new" may end after its first word.
inline bool readsOnAs(const Control& box, std::string_view name) {
  const std::string said = wordsOf(name) + ' ';
  return isToggle(box) && said.starts_with(wordsOf(box.name) + ' ') &&
         (wordsOf(box.context) + ' ').starts_with(said);
}

}  // namespace detail

/// For a `name` that no control has: the box whose label runs on into it, the unlabelled field of
/// the row that begins with it or of the button that bears it, or the field under it as a heading
/// whose hidden name agrees.
inline Controls controlsCaptioned(const Observation& page, std::string_view name, Use use) {
  Controls found = pointersTo(page.controls);
  std::erase_if(found, [&](const Control* control) {
    if (isBehindCover(*control, page)) return true;
    if (use == Use::toggle) return !detail::readsOnAs(*control, name);
    return use == Use::choose || !detail::isCaptioned(*control, page, name);
  });
  return found;
}

/// One label may serve a line of lists, as in "Type [is] [task]". The one that offers `option`.
inline const Control& listOffering(const Observation& page, const Control& labelled,
                                   std::string_view option) {
  if (labelled.role != "select" || !matchOptions(labelled.options, option).empty()) {
    return labelled;
  }
  const Control* next = page.find(labelled.ref);
  if (next == nullptr || ++next == page.controls.data() + page.controls.size()) return labelled;
  const auto lettersOf = [](std::string name) {
    std::erase_if(name, isDigit);
    return wordsOf(name);
  };
  // Its hidden name has to agree, or it is the list of something else.
  const bool agrees = next->name.empty() ? next->context == labelled.context
                                         : lettersOf(next->name) == lettersOf(labelled.name);
  const bool shares = next->role == "select" && agrees && sharesLine(next->box, labelled.box) &&
                      detail::showsNoLabel(*next, page);
  return shares && matchOptions(next->options, option).size() == 1 ? *next : labelled;
}

}  // namespace jevbridge::core
