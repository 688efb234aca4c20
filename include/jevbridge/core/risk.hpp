#pragma once

// Which actions commit to something, judged from the label, the form and the dialog.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/action.hpp>
#include <jevbridge/core/phrases.hpp>
#include <jevbridge/core/risk_words.hpp>

namespace jevbridge::core {

struct Risk {
  RiskKinds kinds;
  std::vector<std::string> reasons;

  void add(RiskKind kind, std::string reason) {
    if (kinds.insert(kind).second) reasons.push_back(std::move(reason));
  }
};

/// The sums of money in `text`, such as "$42.50" and "19,99 €".
inline std::vector<std::string> amountsIn(std::string_view text) {
  const std::string lower = folded(text);
  const auto isLetter = [&](std::size_t at) {
    return at < lower.size() && lower[at] >= 'a' && lower[at] <= 'z';
  };
  std::vector<std::string> amounts;
  for (auto first = lower.find_first_of("0123456789"); first != std::string::npos;) {
    const auto stop = lower.find_first_not_of("0123456789.,'", first);
    const auto end = lower.find_last_of("0123456789", stop) + 1;
    const std::size_t left = first > 0 && lower[first - 1] == ' ' ? first - 1 : first;
    const std::size_t right = end < lower.size() && lower[end] == ' ' ? end + 1 : end;
    anyEntry(words::currencies, [&](std::string_view sign) {
      const std::size_t start = left - sign.size();
      const bool word = sign.front() >= 'a' && sign.front() <= 'z';
      if (std::string_view(lower).substr(0, left).ends_with(sign) &&
          !(word && isLetter(start - 1))) {
        amounts.push_back(lower.substr(start, end - start));
      } else if (lower.compare(right, sign.size(), sign) == 0 && !isLetter(right + sign.size())) {
        amounts.push_back(lower.substr(first, right + sign.size() - first));
      } else {
        return false;
      }
      return true;
    });
    first = lower.find_first_of("0123456789", end);
  }
  return amounts;
}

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

inline Phrases namesOf(const Control& control) {
  std::string names = control.name;
  for (const auto& alias : control.aliases) (names += " ") += alias;
  return Phrases(names);
}

inline bool anyField(const Surroundings& around, std::string_view list) {
  return std::ranges::any_of(around.fields, [&](const Control& field) {
    return (field.editable || field.role == "select") && namesOf(field).has(list);
  });
}

inline void judgeWords(const Phrases& text, const std::string& where, Risk& risk) {
  if (text.has(words::purchase)) risk.add(RiskKind::purchase, where + " spends or moves money");
  if (text.has(words::deletion)) risk.add(RiskKind::delete_, where + " deletes or ends something");
  if (text.has(words::accountChange) || (text.has(words::security) && text.has(words::changing))) {
    risk.add(RiskKind::account, where + " changes the account's security");
  }
  // "Send payment" is a purchase, and approving that must be enough.
  if (text.has(words::sending) && !risk.kinds.contains(RiskKind::purchase)) {
    risk.add(RiskKind::send, where + " sends or publishes");
  }
}

/// The last segments of a URL's path and its query, which is where a verb would be.
inline void judgeAddress(std::string_view url, Risk& risk) {
  url = url.substr(0, url.find('#'));
  const auto host = url.find("//");
  if (host != std::string_view::npos)
    url.remove_prefix(std::min(url.find('/', host + 2), url.size()));
  const Phrases path(url);
  if (path.has(words::deletingPaths)) risk.add(RiskKind::delete_, "its address deletes");
  if (path.has(words::buyingPaths)) risk.add(RiskKind::purchase, "its address pays");
  if (path.has(words::sendingPaths)) risk.add(RiskKind::send, "its address sends");
}

/// A link only leads somewhere, unless it is a short command that its address or brevity bears out.
inline Risk judgeLink(const Control& link, const Phrases& label) {
  Risk risk;
  const bool code =
      folded(link.name).find_first_of("(._?") != std::string::npos && amountsIn(link.name).empty();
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

inline bool isSignIn(const Surroundings& around) {
  const auto count = [&](auto test) { return std::ranges::count_if(around.fields, test); };
  const auto passwords = count([](const Control& field) {
    return field.inputType == "password" && field.autocomplete != "new-password";
  });
  return passwords == 1 && count([](const Control& field) { return field.editable; }) <= 2;
}

inline void judgeMoney(const Phrases& label, const Surroundings& around, Risk& risk) {
  const bool card =
      anyField(around, words::cardFields) ||
      std::ranges::any_of(around.fields, [](const Control& field) {
        return contains(field.autocomplete, "cc-number") || contains(field.autocomplete, "cc-csc");
      });
  const std::string shown =
      around.dialogText.empty() ? around.heading + "\n" + around.text : around.dialogText;
  const bool priced = !amountsIn(shown).empty();
  if (label.has(words::saving) && !priced) return;
  if (card) return risk.add(RiskKind::purchase, "its form takes payment details");
  if (anyField(around, words::amountFields) &&
      (anyField(around, words::payeeFields) || Phrases(around.heading).has(words::purchase))) {
    return risk.add(RiskKind::purchase, "its form moves money");
  }
  if (!priced || label.has(words::saving)) return;
  const Phrases text(shown);
  const bool reviewsPayment = text.has(words::ordering) ||
                              Phrases(around.heading).has(words::purchase) ||
                              (text.has(words::amountFields) && text.has(words::payeeFields));
  if (text.has(words::charging) || (label.has(words::confirming) && reviewsPayment)) {
    risk.add(RiskKind::purchase, "its form shows a sum to be paid");
  }
}

inline void judgeTerms(const Surroundings& around, Risk& risk) {
  const auto consents = [](const Phrases& text) {
    return text.has(words::agreeing) && text.has(words::legalTerms);
  };
  bool hasBox = false;
  for (const auto& field : around.fields) {
    if (!field.checked || !namesOf(field).has(words::legalTerms)) continue;
    hasBox = true;
    if (*field.checked) risk.add(RiskKind::terms, "its form accepts terms");
  }
  if (!hasBox && consents(Phrases(around.dialogText.empty() ? around.text : around.dialogText))) {
    risk.add(RiskKind::terms, "its form says that this accepts terms");
  }
}

/// A question such as "Delete this file?" tells what its "Yes" does.
inline void judgeQuestion(std::string_view question, const std::string& where, Risk& risk) {
  const Phrases text = Phrases(question).without(words::falseAlarms);
  judgeWords(text, where, risk);
  // "Delete order 17?" is about an order, and buys nothing.
  if (risk.kinds.contains(RiskKind::delete_) && amountsIn(question).empty()) {
    risk = {};
    risk.add(RiskKind::delete_, where + " deletes or ends something");
  }
  if (risk.kinds.empty() && text.has(words::irreversible)) {
    risk.add(RiskKind::delete_, where + " cannot be undone");
  }
}

/// What a neutral "Continue" or "OK" commits to, from the form or dialog that it is in.
inline void judgeForm(const Control& button, const Phrases& label, const Surroundings& around,
                      Risk& risk) {
  if (anyField(around, words::newPasswordFields)) {
    return risk.add(RiskKind::account, "its form changes a password");
  }
  // A one-time code that releases a payment looks like a sign-in, so money comes first.
  judgeMoney(label, around, risk);
  if (isSignIn(around) && !label.has(words::signingUp)) return;
  if (label.has(words::saving)) return;
  const bool hasInput = std::ranges::any_of(around.fields, &Control::editable);
  const std::string page = around.heading + "\n" + around.text;
  if (!around.dialogText.empty()) {
    const Phrases text(around.dialogText);
    const bool asks = contains(folded(around.dialogText), "?") ||
                      (!hasInput && text.has(words::deletion)) || text.has(words::irreversible) ||
                      text.has(words::askingIfSure);
    if (risk.kinds.empty() && asks) judgeQuestion(around.dialogText, "its dialog", risk);
  } else if (const Phrases text(page);
             risk.kinds.empty() &&
             (text.has(words::askingIfSure) || text.has(words::irreversible)) &&
             (!hasInput || label.has(words::confirming))) {
    judgeQuestion(page, "its page", risk);
  }
  for (const auto& field : around.fields) {
    const bool longText = field.inputType == "textarea" || field.inputType == "richtext";
    if (risk.kinds.empty() && (longText || field.ref == button.ref) && field.editable &&
        (namesOf(field).has(words::messageFields) ||
         (longText && Phrases(around.heading).has(words::messageFields))) &&
        !label.has(words::proceeding)) {
      risk.add(RiskKind::send, "its form sends a message");
    }
    if (field.role == "select" && Phrases(field.value).startsOrEndsWith(words::deletion)) {
      risk.add(RiskKind::delete_, "its form's chosen action deletes");
    }
  }
  if (risk.kinds.empty() && around.formMethod == "post") {
    const std::string_view action = around.formAction;
    const auto last = action.substr(0, action.find_last_not_of('/') + 1).rfind('/');
    judgeAddress(action.substr(last == std::string_view::npos ? 0 : last), risk);
  }
  if (risk.kinds.empty()) judgeTerms(around, risk);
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
  constexpr std::string_view choosers =
      "tab|option|combobox|select|gridcell|treeitem|columnheader|slider|file|searchbox";
  if (anyEntry(choosers, [&](auto role) { return role == control.role; })) return risk;
  if (control.expanded && !control.submits) return risk;
  const bool leadsAway = !control.href.empty() && !control.href.ends_with('#') &&
                         !control.href.starts_with("javascript:");
  if (leadsAway) return judgeLink(control, label);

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
    if (risk.kinds.size() > 1 && label.startsOrEndsWith(words::deletion)) {
      risk = {};
      risk.add(RiskKind::delete_, "its label deletes or ends something");
    }
  }
  const Phrases near(around.dialogText + "\n" + around.text + "\n" + control.context + "\n" +
                     control.group + "\n" + control.name);
  const bool cookieBanner = near.has(words::cookies) && !around.formMethod.starts_with("post") &&
                            !std::ranges::any_of(around.fields, &Control::editable);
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
  } else if (const Control* control = activated(action, target, around)) {
    risk = detail::judgeControl(*control, around);
  } else if (action.operation == Operation::press && target && !target->editable &&
             asciiLower(action.text).ends_with("delete")) {
    risk.add(RiskKind::delete_, "the key deletes what is selected");
  }
  return risk;
}

}  // namespace jevbridge::core
