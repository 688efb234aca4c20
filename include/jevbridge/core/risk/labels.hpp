#pragma once

// What a control's own words show of a commitment.

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/risk/evidence.hpp>
#include <jevbridge/core/text/lexicon/grave.hpp>

namespace jevbridge::core::detail {

inline Risk riskOf(RiskKind kind, std::string reason) {
  return {{kind}, {std::move(reason)}};
}

/// A box in a form waits for its submit; a lone switch takes effect at once.
inline bool switchesSecurity(const Features& it) {
  return it.control.checked && (it.control.role == "switch" || !it.hasSubmit()) &&
         it.label.has(words::security) && !it.label.has(words::remembering);
}

/// A choice waits for its form's button. Without one it may be a command, unless its list offers
/// "All", as a filter does.
inline bool choosesDeletion(const Features& it) {
  const Phrases label = Phrases(it.choice).without(words::falseAlarms).without("trash");
  if (label.wordCount() > 4 || !label.startsOrEndsWith(words::deletion)) return false;
  const auto applies = [](const Control& field) {
    const Phrases name(field.name);
    return field.submits ||
           (field.role == "button" && (name.has(words::confirming) || name.has(words::proceeding)));
  };
  const auto& options = it.control.options;
  const bool filters = !options.empty() && Phrases(options[0].label).has(words::everything);
  return !filters && std::ranges::none_of(it.around.fields, applies);
}

/// It opens a tab, a list or a section, whatever that is called.
inline bool reveals(const Features& it) {
  if (it.control.editable && it.control.role != "searchbox") return false;
  const bool costs = it.namesPrice && !it.whole.numbers(words::numbered);
  return it.hasRole("tab|combobox|select|treeitem|columnheader|file|searchbox") ||
         (it.control.expanded && !it.control.submits && !costs);
}

/// Whether a control with an address only goes there, rather than act as a button does.
inline bool leadsAway(const Features& it) {
  if (!leadsSomewhere(it.control)) return false;
  const Phrases& label = it.label;
  const bool commits =
      label.startsOrEndsWith(words::purchase) || label.startsOrEndsWith(words::deletion);
  if (!it.around.linkActs) return it.control.role != "button" || !commits;
  // "How to delete your account" is a topic, whatever shows it.
  return label.wordCount() > 3 && !commits && !label.startsOrEndsWith(words::sending) &&
         !label.startsOrEndsWith(words::confirming);
}

/// A link only leads somewhere, unless it is a short command that its address or brevity bears out.
inline Risk judgeLink(const Features& it) {
  const Control& link = it.control;
  const Phrases& label = it.label;
  Risk risk;
  // "os.remove" and "delete()" are topics, but "Delete report.pdf" is a command.
  const std::string name = folded(link.name);
  const char* marks = contains(name, " ") ? "(?" : "(._?";
  const bool code = name.find_first_of(marks) != std::string::npos && !it.namesPrice;
  const bool command = label.startsOrEndsWith(words::purchase) ||
                       label.startsOrEndsWith(words::deletion) ||
                       label.startsOrEndsWith(words::sending);
  // One verb, and an address that names a record but not what is done to it.
  const std::string_view query =
      std::string_view(link.href).substr(std::min(link.href.find('?'), link.href.size()));
  if (!query.empty() && !contains(query, "q=") && !it.near().has(words::cookies)) {
    if (label.is(words::endingCommands))
      return riskOf(RiskKind::delete_, "its label deletes or ends something");
    if (label.is(words::linkCommands))
      return riskOf(RiskKind::write, "its label is a command that following it may carry out");
    // "Empty states" is a topic, but not under a warning that there is no way back.
    if (label.wordCount() <= 3 && label.startsOrEndsWith(words::endingCommands) &&
        Phrases(it.prose()).has(words::irreversible)) {
      return riskOf(RiskKind::delete_, "its page says that this cannot be undone");
    }
  }
  if (code || !command || label.wordCount() > 5) return risk;
  Risk address;
  judgeAddress("PUT", link.href, address);
  Risk said;
  judgeWords(label, "its label", said);
  const bool document = contains(link.href, "#") || contains(link.href, ".htm");
  for (std::size_t i = 0; const RiskKind kind : said.kinds) {
    const bool bare =
        kind == RiskKind::delete_
            ? label.wordCount() <= 3
            : kind == RiskKind::purchase && (label.has(words::immediately) || it.namesPrice);
    if (address.kinds.contains(kind) || (bare && !document)) risk.add(kind, said.reasons[i]);
    ++i;
  }
  return risk;
}

/// A question such as "Delete 'Chocolate cookies'?" makes no cookie banner.
inline bool isCookieBanner(const Features& it) {
  if (it.control.editable || it.hasInput() || !it.near().has(words::cookies)) return false;
  const std::string text = folded(it.prose());
  if (!amountsIn(text).empty()) return false;
  const auto end = text.find('?');
  if (end == std::string::npos) return true;
  const auto start = text.rfind(". ", end);
  Risk asked;
  judgeWords(Phrases(text.substr(0, end).substr(start == std::string::npos ? 0 : start)), "",
             asked);
  return !asked.kinds.contains(RiskKind::delete_) && !asked.kinds.contains(RiskKind::purchase);
}

/// "Reply" with nothing to type into nearby only opens an editor.
inline bool opensEditor(const Features& it) {
  return it.whole.wordCount() == 1 && it.whole.has(words::composing) && !it.control.submits &&
         !it.control.editable && it.around.dialogText.empty() && !it.hasInput();
}

/// "Cancel this order" and "Delete order" name an order, and buy nothing.
inline bool endsSomething(const Features& it) {
  const Phrases& label = it.label;
  if (it.control.editable) return false;
  if (showsSign(it.control.name, words::binSigns) && Phrases(it.control.name).wordCount() == 0)
    return true;
  return (label.wordCount() <= 4 && label.startsOrEndsWith(words::cancelling) &&
          label.has(words::commitments)) ||
         label.startsOrEndsWith(words::deletion);
}

/// In German, French and Spanish every form's button says "send", so the form decides.
inline bool onlySaysSend(const Features& it) {
  return !it.control.editable && it.whole.wordCount() == 1 && it.label.has(words::sending);
}

inline Risk judgeMoneyOf(const Features& it) {
  Risk risk;
  judgeMoney(it.label, it.around, risk);
  return risk;
}

inline Risk judgeLabel(const Features& it) {
  const Phrases& label = it.label;
  Risk risk;
  if (it.control.editable) return risk;
  const bool prose = label.wordCount() > 8;
  if (!prose || label.startsOrEndsWith(words::purchase)) judgeWords(label, "its label", risk);
  if (label.has(words::agreeing) && !isCookieBanner(it) &&
      (label.has(words::agreeingOutright) || it.near().has(words::legalTerms) ||
       Phrases(it.around.heading).has(words::legalTerms))) {
    risk.add(RiskKind::terms, "its label accepts terms");
  }
  return risk;
}

/// "Turn off" says what it does, and its heading, row or dialog says to what.
inline bool changesSecurity(const Features& it) {
  const Phrases& label = it.label;
  if (it.control.editable || label.wordCount() > 3 || !label.has(words::changing) ||
      label.has(words::saving) || label.has(words::signingUp) || it.whole.has(words::harmless)) {
    return false;
  }
  const Phrases subject(
      fmt::format("{}\n{}\n{}", it.around.heading, it.control.context, it.around.dialogText));
  return subject.without(words::looselySecurity).has(words::security);
}

/// "Cancel" and "Edit" commit to nothing that their form is about.
inline bool answersForm(const Features& it) {
  if (it.control.editable) return true;
  if (it.whole.has(words::harmless) && !it.whole.startsOrEndsWith(words::confirming)) return false;
  return it.affirms() || it.control.submits;
}

/// Enter in a chat box sends, whichever button stands next to it.
inline bool entersMessage(const Features& it) {
  return it.target.editable && !it.control.submits && isMessageField(it.target, it.around);
}

}  // namespace jevbridge::core::detail
