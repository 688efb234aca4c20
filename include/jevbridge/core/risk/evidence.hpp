#pragma once

// What words, addresses, forms and dialogs show of a commitment.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <jevbridge/core/risk/features.hpp>
#include <jevbridge/core/risk/requests.hpp>

namespace jevbridge::core {

struct Risk {
  RiskKinds kinds;
  std::vector<std::string> reasons;
  /// Without `kinds`, how far the action is known to be harmless.
  enum class Known : std::uint8_t { unknown, harmless, navigates };
  Known known = Known::unknown;

  void add(RiskKind kind, std::string reason) {
    if (kinds.insert(kind).second) reasons.push_back(std::move(reason));
  }
};

namespace detail {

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

inline void judgeAddress(std::string method, std::string url, Risk& risk) {
  for (const RiskKind kind : effectOf({std::move(method), std::move(url), "Document"}).kinds) {
    risk.add(kind, kind == RiskKind::delete_    ? "its address deletes"
                   : kind == RiskKind::purchase ? "its address pays"
                                                : "its address sends");
  }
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
    const Phrases name = namesOf(field);
    // "Add a licence file" mentions terms, and accepts none.
    if (!field.checked || !name.has(words::legalTerms) ||
        !(name.has(words::agreeing) || name.has(words::havingRead) ||
          Wording(field.name).startsWith(words::legalTerms))) {
      continue;
    }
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

/// "Delete my account", ticked or chosen, tells what "Continue" does. A plain save leaves the boxes
/// that it was not told as they were.
inline void judgeChoicesMade(const Features& it, Risk& risk) {
  const bool saves = it.label.has(words::saving);
  for (const auto& field : it.around.fields) {
    const bool ticked = field.checked.value_or(false);
    if ((!ticked && field.role != "select") || (saves && !it.told.contains(field.ref))) continue;
    const Phrases said = Phrases(ticked ? field.name : field.value).without(words::falseAlarms);
    if (said.startsOrEndsWith(words::deletion) && said.wordCount() <= 6)
      risk.add(RiskKind::delete_, "its form's chosen action deletes");
  }
}

inline bool isMessageField(const Control& field, const Surroundings& around) {
  const bool longText = field.inputType == "textarea" || field.inputType == "richtext";
  return field.editable && field.role != "searchbox" && !namesOf(field).has(words::searching) &&
         (namesOf(field).has(words::messageFields) ||
          (longText && Phrases(around.heading).has(words::messageFields)));
}

/// What a neutral "Continue" or "OK" commits to, from the form or dialog that it is in.
inline Risk judgeForm(const Features& it) {
  const Surroundings& around = it.around;
  const Phrases label = it.control.editable ? Phrases("") : it.label;
  Risk risk;
  const auto isPassword = [](const Control& field) { return field.inputType == "password"; };
  const auto passwords = std::ranges::count_if(around.fields, isPassword);
  const bool onlyPasswords =
      passwords > 1 && passwords == std::ranges::count_if(around.fields, &Control::editable);
  const auto wasTold = [&](const Control& field) { return it.told.contains(field.ref); };
  // A profile has fields for a new password, which change nothing while they are left blank.
  const bool leftBlank =
      passwords > 0 && std::ranges::any_of(around.fields, wasTold) &&
      std::ranges::none_of(around.fields, [&](const Control& field) {
        return (isPassword(field) || namesOf(field).has(words::newPasswordFields)) &&
               (wasTold(field) || !field.value.empty());
      });
  if (!leftBlank &&
      (anyField(around, words::newPasswordFields) || (onlyPasswords && label.has(words::saving)))) {
    risk.add(RiskKind::account, "its form changes a password");
    return risk;
  }
  // A one-time code that releases a payment looks like a sign-in, so money comes first.
  judgeMoney(label, around, risk);
  judgeChoicesMade(it, risk);
  if (!risk.kinds.empty() || label.has(words::saving) ||
      (isSignIn(around) && !label.has(words::signingUp))) {
    return risk;
  }
  const std::string page = around.heading + "\n" + around.text;
  if (!around.dialogText.empty()) {
    const Phrases text(around.dialogText);
    const bool asks = contains(folded(around.dialogText), "?") ||
                      (!it.hasInput() && text.has(words::deletion)) ||
                      text.has(words::irreversible) || text.has(words::askingIfSure);
    if (asks) judgeQuestion(around.dialogText, "its dialog", risk);
  } else if (const Phrases text(page);
             (text.has(words::askingIfSure) || text.has(words::irreversible)) &&
             (!it.hasInput() || label.has(words::confirming))) {
    judgeQuestion(page, "its page", risk);
  }
  const auto carriesMessage = [&](const Control& field) {
    return (field.inputType == "textarea" || field.inputType == "richtext") &&
           isMessageField(field, around);
  };
  if (risk.kinds.empty() && !label.has(words::proceeding) &&
      std::ranges::any_of(around.fields, carriesMessage)) {
    risk.add(RiskKind::send, "its form sends a message");
  }
  if (risk.kinds.empty() && around.formMethod == "post" && around.formAction != around.frameUrl)
    judgeAddress("POST", around.formAction, risk);
  if (risk.kinds.empty()) judgeTerms(around, risk);
  return risk;
}

}  // namespace detail

}  // namespace jevbridge::core
