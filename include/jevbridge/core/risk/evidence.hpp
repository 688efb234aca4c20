#pragma once

// What words, addresses, forms and dialogs show of a commitment.

#include <algorithm>
#include <string>
#include <vector>

#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/text/quantities.hpp>

namespace jevbridge::core {

struct Risk {
  RiskKinds kinds;
  std::vector<std::string> reasons;

  void add(RiskKind kind, std::string reason) {
    if (kinds.insert(kind).second) reasons.push_back(std::move(reason));
  }
};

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
  const auto isPassword = [](const Control& field) { return field.inputType == "password"; };
  const auto passwords = std::ranges::count_if(around.fields, isPassword);
  const bool onlyPasswords =
      passwords > 1 && passwords == std::ranges::count_if(around.fields, &Control::editable);
  if (anyField(around, words::newPasswordFields) || (onlyPasswords && label.has(words::saving))) {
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

}  // namespace detail

}  // namespace jevbridge::core
