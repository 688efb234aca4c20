#pragma once

// Which actions commit to something, judged from the label, the form and the dialog.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/risk/evidence.hpp>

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

namespace detail {

/// A link only leads somewhere, unless it is a short command that its address or brevity bears out.
inline Risk judgeLink(const Control& link, const Phrases& label) {
  Risk risk;
  // "os.remove" and "delete()" are topics, but "Delete report.pdf" is a command.
  const std::string name = folded(link.name);
  const char* marks = contains(name, " ") ? "(?" : "(._?";
  const bool code = name.find_first_of(marks) != std::string::npos && amountsIn(name).empty();
  const bool command = label.startsOrEndsWith(words::purchase) ||
                       label.startsOrEndsWith(words::deletion) ||
                       label.startsOrEndsWith(words::sending);
  if (code || !command || label.wordCount() > 5) return risk;
  Risk address;
  judgeAddress(link.href, address);
  Risk said;
  judgeWords(label, "its label", said);
  const bool document = contains(link.href, "#") || contains(link.href, ".htm");
  for (std::size_t i = 0; const RiskKind kind : said.kinds) {
    const bool bare = kind == RiskKind::delete_ ? label.wordCount() <= 3
                      : kind == RiskKind::purchase
                          ? label.has(words::immediately) || !amountsIn(link.name).empty()
                          : false;
    if (address.kinds.contains(kind) || (bare && !document)) risk.add(kind, said.reasons[i]);
    ++i;
  }
  return risk;
}

/// A choice waits for its form's button. Without one it may be a command, unless its list offers
/// "All", as a filter does.
inline Risk judgeChoice(std::string_view choice, const std::vector<Option>& options,
                        const Surroundings& around) {
  Risk risk;
  const Phrases label = Phrases(choice).without(words::falseAlarms).without("trash");
  if (label.wordCount() > 4 || !label.startsOrEndsWith(words::deletion)) return risk;
  const auto applies = [](const Control& field) {
    const Phrases name(field.name);
    return field.submits ||
           (field.role == "button" && (name.has(words::confirming) || name.has(words::proceeding)));
  };
  const bool filters = !options.empty() && Phrases(options[0].label).has(words::everything);
  if (!filters && std::ranges::none_of(around.fields, applies))
    risk.add(RiskKind::delete_, "the choice deletes or ends something");
  return risk;
}

/// Whether a control with an address only goes there, rather than act as a button does.
inline bool leadsAway(const Control& control, const Phrases& label, const Surroundings& around) {
  if (control.href.empty() || control.href.ends_with('#') ||
      control.href.starts_with("javascript:"))
    return false;
  const bool commits =
      label.startsOrEndsWith(words::purchase) || label.startsOrEndsWith(words::deletion);
  if (!around.linkActs) return control.role != "button" || !commits;
  // "How to delete your account" is a topic, whatever shows it.
  return label.wordCount() > 3 && !commits && !label.startsOrEndsWith(words::sending) &&
         !label.startsOrEndsWith(words::confirming);
}

/// A question such as "Delete 'Chocolate cookies'?" makes no cookie banner.
inline bool isCookieBanner(const Phrases& near, const Surroundings& around) {
  if (!near.has(words::cookies) || around.formMethod.starts_with("post") ||
      std::ranges::any_of(around.fields, &Control::editable)) {
    return false;
  }
  const std::string text = folded(around.dialogText.empty() ? around.text : around.dialogText);
  const auto end = text.find('?');
  if (end == std::string::npos) return true;
  const auto start = text.rfind(". ", end);
  Risk asked;
  judgeWords(Phrases(text.substr(0, end).substr(start == std::string::npos ? 0 : start)), "",
             asked);
  return !asked.kinds.contains(RiskKind::delete_) && !asked.kinds.contains(RiskKind::purchase);
}

inline Risk judgeControl(const Control& control, const Surroundings& around) {
  Risk risk;
  const bool unnamed = Phrases(control.name).wordCount() == 0;
  const Phrases whole = unnamed ? namesOf(control) : Phrases(control.name);
  const bool namesRecord =
      whole.numbers(words::numbered) && amountsIn(control.name).empty() && whole.wordCount() == 2;
  const Phrases label = whole.without(namesRecord ? words::numbered : words::falseAlarms);
  if (control.checked) {
    // A box in a form waits for its submit; a lone switch takes effect at once.
    const bool atOnce =
        control.role == "switch" || !std::ranges::any_of(around.fields, &Control::submits);
    if (atOnce && label.has(words::security) && !label.has(words::remembering)) {
      risk.add(RiskKind::account, "it switches a security setting");
    }
    return risk;
  }
  if (control.role == "option") return judgeChoice(control.name, {}, around);
  constexpr std::string_view choosers =
      "tab|combobox|select|gridcell|treeitem|columnheader|slider|file|searchbox";
  if (anyEntry(choosers, [&](auto role) { return role == control.role; })) return risk;
  const bool namesPrice = !amountsIn(control.name).empty() && !whole.numbers(words::numbered);
  if (control.expanded && !control.submits && !namesPrice) return risk;
  if (leadsAway(control, label, around)) return judgeLink(control, label);

  if (!control.editable) {
    const bool prose = label.wordCount() > 8;
    if (!prose || label.startsOrEndsWith(words::purchase) ||
        label.startsOrEndsWith(words::deletion)) {
      judgeWords(label, "its label", risk);
    }
    // "Turn off" says what it does, and its heading, row or dialog says to what.
    const Phrases subject(
        fmt::format("{}\n{}\n{}", around.heading, control.context, around.dialogText));
    if (risk.kinds.empty() && label.wordCount() <= 3 && label.has(words::changing) &&
        !label.has(words::saving) && !label.has(words::signingUp) && !whole.has(words::harmless) &&
        subject.without(words::looselySecurity).has(words::security)) {
      risk.add(RiskKind::account, "it changes a security setting");
    }
    const bool opensEditor = whole.wordCount() == 1 && whole.has(words::composing) &&
                             !control.submits && around.dialogText.empty() &&
                             !std::ranges::any_of(around.fields, &Control::editable);
    if (opensEditor) return {};
    // "Delete order" names an order, and buys nothing.
    const bool cancels = label.wordCount() <= 4 && label.startsOrEndsWith(words::cancelling) &&
                         label.has(words::commitments);
    if (cancels || (risk.kinds.size() > 1 && label.startsOrEndsWith(words::deletion))) {
      risk = {};
      risk.add(RiskKind::delete_, "its label deletes or ends something");
    }
  }
  const Phrases near(around.dialogText + "\n" + around.text + "\n" + control.context + "\n" +
                     control.group + "\n" + control.name);
  const bool cookieBanner = isCookieBanner(near, around);
  if (label.has(words::agreeing) && !control.editable && !cookieBanner &&
      (near.has(words::legalTerms) || Phrases(around.heading).has(words::legalTerms) ||
       (label.has(words::agreeingOutright)))) {
    risk.add(RiskKind::terms, "its label accepts terms");
  }
  // In German, French and Spanish every form's button says "send", so the form decides.
  if (risk.kinds == RiskKinds{RiskKind::send} && whole.wordCount() == 1) {
    Risk form;
    judgeMoney(label, around, form);
    if (!form.kinds.empty()) return form;
    const auto searches = [](const Control& field) {
      return field.role == "searchbox" || (field.editable && namesOf(field).has(words::searching));
    };
    if (isSignIn(around)) return {};
    if (around.formMethod == "get" && std::ranges::any_of(around.fields, searches)) return {};
  }
  if (!risk.kinds.empty() || (cookieBanner && amountsIn(around.text).empty())) return risk;
  if (!control.editable && whole.has(words::harmless) && !whole.startsOrEndsWith(words::confirming))
    return risk;

  const bool affirms = label.has(words::confirming) || label.has(words::proceeding);
  if (affirms && !amountsIn(control.name).empty()) {
    risk.add(RiskKind::purchase, "its label names a price");
  } else if (affirms || control.submits || control.editable) {
    judgeForm(control, control.editable ? Phrases("") : label, around, risk);
  }
  return risk;
}

}  // namespace detail

/// What accepting a native dialog commits to.
inline Risk assessDialog(const Dialog& dialog) {
  Risk risk;
  if (dialog.type == "alert" || dialog.type == "beforeunload") return risk;
  detail::judgeQuestion(dialog.message, "the dialog", risk);
  const Phrases text(dialog.message);
  if (risk.kinds.empty() && text.has(words::charging)) {
    risk.add(RiskKind::purchase, "the dialog spends or moves money");
  }
  if (text.has(words::agreeing) && text.has(words::legalTerms)) {
    risk.add(RiskKind::terms, "the dialog accepts terms");
  }
  return risk;
}

/// What an action on the page commits to. `destination` is where a drag ends.
inline Risk assessRisk(const Action& action, const std::optional<Control>& target,
                       const Surroundings& around, const std::optional<Control>& destination = {}) {
  Risk risk;
  if (action.operation == Operation::script) {
    risk.add(RiskKind::script, "it runs script in the page");
  } else if (action.operation == Operation::navigate || action.operation == Operation::new_tab) {
    // Pages that pay or send show a form first, but many delete on a plain visit.
    detail::judgeAddress(action.text, risk);
    if (risk.kinds != RiskKinds{RiskKind::delete_}) risk = {};
  } else if (destination && Phrases(destination->name).has(words::bins)) {
    risk.add(RiskKind::delete_, "it drops onto a bin");
  } else if (action.operation == Operation::select && target) {
    const bool byIndex = action.option && *action.option < target->options.size();
    risk = detail::judgeChoice(byIndex ? target->options[*action.option].label : action.text,
                               target->options, around);
  } else if (const Control* control = activated(action, target, around)) {
    risk = detail::judgeControl(*control, around);
  } else if (action.operation == Operation::press && target && !target->editable &&
             asciiLower(action.text).ends_with("delete")) {
    risk.add(RiskKind::delete_, "the key deletes what is selected");
  }
  return risk;
}

}  // namespace jevbridge::core
