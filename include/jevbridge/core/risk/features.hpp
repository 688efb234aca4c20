#pragma once

// What is known of an action on a control before it is made. The rules in risk.hpp read this alone.

#include <algorithm>
#include <initializer_list>
#include <set>
#include <string>

#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/text/lexicon/risk.hpp>
#include <jevbridge/core/text/phrases.hpp>
#include <jevbridge/core/text/quantities.hpp>

namespace jevbridge::core {

/// Whether a key chord activates the focused control or submits its form.
inline bool activates(std::string_view chord, const Control& focused) {
  const std::string key = asciiLower(chord);
  if (key.ends_with("enter") || key.ends_with("return") || key == "\n" || key == "\r") return true;
  return (key.ends_with("space") && !key.ends_with("backspace") && !focused.editable) ||
         (key == " " && !focused.editable);
}

/// The control whose activation an action amounts to: for Enter in a field, its form's button.
/// Null for an action that activates nothing.
inline const Control* activated(const Action& action, const std::optional<Control>& target,
                                const Surroundings& around) {
  if (!target) return nullptr;
  if (action.operation == Operation::press) {
    if (!activates(action.text, *target)) return nullptr;
    const bool field = target->editable || target->checked || target->role == "select";
    const bool enter = !asciiLower(action.text).ends_with("space") && action.text != " ";
    return field && enter && around.defaultButton ? &*around.defaultButton : &*target;
  }
  switch (action.operation) {
    case Operation::hover:
    case Operation::right_click:
    case Operation::scroll:
    case Operation::select:
      return nullptr;
    case Operation::drag:
      // A drag that ends where it began is a click.
      return action.toRef.empty() || action.toRef == target->ref ? &*target : nullptr;
    default:
      // Typing or uploading clicks a target that is no field, to see what it opens.
      return target->editable ? nullptr : &*target;
  }
}

/// The refs of the fields that were typed into, ticked or chosen in.
using Told = std::set<std::string>;

namespace detail {

/// A label, read for its verb and for what is left beside it.
class Wording {
 public:
  explicit Wording(std::string_view text) : words_(text) {}

  bool startsWith(std::string_view list) const {
    return Vocabulary::of(list).endAt(words_, 0, words_.size()) > 0;
  }
  bool endsWith(std::string_view list) const {
    const Vocabulary& vocabulary = Vocabulary::of(list);
    const Vocabulary& ending = Vocabulary::of("する|します|하기");
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const std::size_t end = vocabulary.endAt(words_, at, words_.size());
      if (end > at && ending.endAt(words_, end, words_.size()) == words_.size()) return true;
    }
    return false;
  }
  /// Whether it has no words but those of `lists`, and numbers.
  bool isOnly(std::initializer_list<std::string_view> lists) const {
    for (std::size_t at = 0; at < words_.size();) {
      std::size_t end = words_[at].isNumber() ? at + 1 : at;
      for (const auto list : lists)
        end = std::max(end, Vocabulary::of(list).endAt(words_, at, words_.size()));
      if (end == at) return false;
      at = end;
    }
    return true;
  }

 private:
  Words words_;
};

inline Phrases namesOf(const Control& control) {
  std::string names = control.name;
  for (const auto& alias : control.aliases) (names += "\n") += alias;
  return Phrases(names);
}

inline bool isAnyOf(std::string_view word, std::string_view list) {
  return anyEntry(list, [&](std::string_view entry) { return entry == word; });
}

inline bool showsSign(std::string_view text, std::string_view signs) {
  return anyEntry(signs, [&](std::string_view sign) { return contains(text, sign); });
}

/// An icon has no name of its own, only those of its picture and its tooltip.
inline std::string labelOf(const Control& control) {
  if (Phrases(control.name).wordCount() > 0) return control.name;
  std::string names;
  for (const auto& alias : control.aliases) (names += alias) += " ";
  return names;
}

struct Features {
  /// `control` is what is activated; `choice` the option that is picked in it, if it is a list.
  Features(const Control& control, const Control& target, const Surroundings& around,
           const Told& told, std::string choice = {})
      : control(control),
        target(target),
        around(around),
        told(told),
        choice(control.role == "option" ? std::string(control.name) : std::move(choice)),
        text(labelOf(control)),
        wording(text),
        whole(text),
        namesPrice(!amountsIn(control.name).empty()),
        label(whole.without(whole.numbers(words::numbered) && !namesPrice && whole.wordCount() == 2
                                ? words::numbered
                                : words::falseAlarms)) {}

  bool hasRole(std::string_view roles) const { return isAnyOf(control.role, roles); }
  /// It picks an option or ticks a box.
  bool chooses() const { return control.checked || !choice.empty(); }
  bool hasInput() const { return std::ranges::any_of(around.fields, &Control::editable); }
  bool hasSubmit() const { return std::ranges::any_of(around.fields, &Control::submits); }
  bool affirms() const { return label.has(words::confirming) || label.has(words::proceeding); }
  /// The text of its dialog, or else of its form or section.
  const std::string& prose() const {
    return around.dialogText.empty() ? around.text : around.dialogText;
  }
  /// What its dialog or its part of the page is called.
  std::string title() const {
    const std::string& dialog = around.dialogText;
    return dialog.empty() ? around.heading : dialog.substr(0, dialog.find('\n'));
  }
  Phrases near() const {
    return Phrases(around.dialogText + "\n" + around.text + "\n" + control.context + "\n" +
                   control.group + "\n" + control.name);
  }

  const Control& control;
  /// Where the input lands. For Enter in a field, `control` is the button that answers it.
  const Control& target;
  const Surroundings& around;
  const Told& told;
  std::string choice;
  std::string text;
  Wording wording;
  Phrases whole;
  bool namesPrice;
  /// `whole`, less the phrases that only seem to commit.
  Phrases label;
};

}  // namespace detail

}  // namespace jevbridge::core
