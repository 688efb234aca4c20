#pragma once

// What is known of an action before it is made: that it commits to something, that it is harmless,
// or neither. The first asks; the last is made, and its writes are held.

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include <jevbridge/core/risk/harmless.hpp>
#include <jevbridge/core/risk/labels.hpp>

namespace jevbridge::core {

namespace detail {

struct Rule {
  using Test = bool (*)(const Features&);
  using Judge = Risk (*)(const Features&);

  static constexpr Rule risky(Test when, RiskKind kind, const char* reason) {
    return {when, nullptr, kind, reason};
  }
  /// Decides only if `judge` finds something.
  static constexpr Rule risky(Test when, Judge judge) { return {when, judge}; }
  static constexpr Rule is(Risk::Known known, Test when) { return {when, {}, {}, {}, known}; }

  Test when;
  Judge judge = nullptr;
  RiskKind kind{};
  const char* reason = nullptr;
  Risk::Known known{};
};

/// The first rule that applies decides.
inline Risk judge(const Features& features) {
  using enum Risk::Known;
  using It = const Features&;
  static constexpr auto rules = std::to_array<Rule>({
      Rule::risky(switchesSecurity, RiskKind::account, "it switches a security setting"),
      Rule::risky(choosesDeletion, RiskKind::delete_, "the choice deletes or ends something"),
      Rule::is(harmless, [](It it) { return it.chooses() && isOrdinaryChoice(it); }),
      Rule::is(unknown, [](It it) { return it.chooses() || it.hasRole("gridcell|slider"); }),

      Rule::risky(entersMessage, RiskKind::send, "the key sends a message"),
      Rule::is(navigates, [](It it) { return reveals(it) && !it.control.editable; }),
      Rule::risky([](It it) { return leadsAway(it) && !tendsBasket(it); }, judgeLink),
      Rule::is(unknown, [](It it) { return leadsAway(it) && isCommandLink(it); }),
      Rule::is(navigates, leadsAway),

      Rule::is(harmless, [](It it) { return reveals(it) || onlyLooks(it) || tendsBasket(it); }),
      Rule::is(harmless, annotates),
      Rule::is(unknown, opensEditor),
      Rule::is(unknown, dropsChip),
      Rule::risky(endsSomething, RiskKind::delete_, "its label deletes or ends something"),
      Rule::risky(onlySaysSend, judgeMoneyOf),
      Rule::is(harmless, [](It it) { return onlySaysSend(it) && signsInOrSearches(it); }),
      Rule::risky([](It) { return true; }, judgeLabel),
      Rule::risky(changesSecurity, RiskKind::account, "it changes a security setting"),
      Rule::is(harmless, answersCookieBanner),
      Rule::risky([](It it) { return it.namesPrice && it.affirms() && answersForm(it); },
                  RiskKind::purchase, "its label names a price"),
      Rule::risky([](It it) { return answersForm(it) && !isCookieBanner(it); }, judgeForm),

      Rule::is(harmless, isOrdinaryLabel),
      Rule::is(harmless, savesOrMakes),
      Rule::is(harmless, movesOn),
      Rule::is(harmless, looksUp),
      Rule::is(harmless, provesIdentity),
      Rule::is(harmless, sendsOrdinaryForm),
      Rule::is(harmless, entersEntry),
  });
  for (const Rule& rule : rules) {
    if (!rule.when(features)) continue;
    if (rule.reason) return riskOf(rule.kind, rule.reason);
    if (!rule.judge) return {.known = rule.known};
    if (Risk risk = rule.judge(features); !risk.kinds.empty()) return risk;
  }
  return {};
}

/// A control is judged by its name and by the words that show on it, and the graver counts.
inline Risk judgeActivation(const Control& control, const Control& target,
                            const Surroundings& around, const Told& told) {
  Risk named = judge({control, target, around, told});
  const bool isField = control.editable || control.checked || control.role == "select";
  const Words shown(isField ? "" : around.shown);
  const bool worded = !std::ranges::all_of(shown, &Word::isNumber);
  const bool bin = !isField && !worded && showsSign(around.shown, words::binSigns);
  if (!named.kinds.empty() || (!worded && !bin) ||
      (worded && !Words(control.name).find(shown).empty()))
    return named;
  if (bin && named.known != Risk::Known::unknown) return named;
  Control seen = control;
  seen.name = around.shown;
  Risk risk = judge({seen, target, around, told});
  // An ordinary name is not put in doubt by words that say nothing, such as "Added".
  const bool grave = namesGraveAct(Phrases(seen.name)) || namesGraveThing(Phrases(seen.name));
  risk.known = grave ? std::min(risk.known, named.known) : named.known;
  return risk;
}

/// A key that activates nothing may still be a shortcut, or move a choice.
inline Risk judgeKey(const Action& action, const std::optional<Control>& target,
                     const Surroundings& around, const Told& told) {
  const std::string chord = asciiLower(action.text);
  const std::string key = chord.substr(chord.rfind('+') + 1);
  const bool edits = target && target->editable;
  if (target && !edits && key == "delete")
    return riskOf(RiskKind::delete_, "the key deletes what is selected");
  const bool moves =
      key.starts_with("arrow") || isAnyOf(key, "up|down|left|right|home|end|pageup|pagedown");
  const bool picks =
      target && (target->checked || isAnyOf(target->role, "select|slider|spinbutton"));
  if (moves && picks) return judge({*target, *target, around, told, target->value + " "});
  if (moves || isAnyOf(key, "tab|escape|esc")) return {.known = Risk::Known::navigates};
  const bool saves = key == "s" && chord != key;
  return {.known = edits || saves ? Risk::Known::harmless : Risk::Known::unknown};
}

}  // namespace detail

/// Whether the target answers a question such as "Are you sure?", other than an offer to try again.
inline bool asksToConfirm(const Surroundings& around) {
  const Phrases text(around.heading + "\n" + around.dialogText + "\n" + around.text);
  return (text.has(words::askingIfSure) || text.has(words::irreversible)) &&
         !text.has(words::again);
}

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

/// What is known of an action on the page. `destination` is where a drag ends.
inline Risk assessRisk(const Action& action, const std::optional<Control>& target,
                       const Surroundings& around, const std::optional<Control>& destination = {},
                       const Told& told = {}) {
  using enum Risk::Known;
  const Operation operation = action.operation;
  if (operation == Operation::script)
    return detail::riskOf(RiskKind::script, "it runs script in the page");
  if (operation == Operation::navigate || operation == Operation::new_tab) {
    Risk risk{.known = navigates};
    detail::judgeAddress("GET", action.text, risk);
    return risk;
  }
  if (destination && Phrases(destination->name).has(words::bins))
    return detail::riskOf(RiskKind::delete_, "it drops onto a bin");
  if (operation == Operation::select && target) {
    const bool byIndex = action.option && *action.option < target->options.size();
    const std::string choice = byIndex ? target->options[*action.option].label : action.text;
    return detail::judge({*target, *target, around, told, choice + " "});
  }
  if (const Control* control = activated(action, target, around)) {
    Risk risk = detail::judgeActivation(*control, *target, around, told);
    if (operation == Operation::upload && detail::namesOf(*control).has(words::fileTakers))
      risk.known = harmless;
    // To tick, type or upload is more than to look, whatever opens on the way.
    if (risk.known == navigates && operation != Operation::click && operation != Operation::press)
      risk.known = harmless;
    return risk;
  }
  switch (operation) {
    case Operation::press:
      return detail::judgeKey(action, target, around, told);
    case Operation::type:
    case Operation::drag: {
      // What a page saves of these as they happen is an ordinary save, unless it is about more.
      const auto& subject = operation == Operation::drag ? destination : target;
      const Phrases name(subject && subject->inputType != "password" ? subject->name : "");
      const bool grave = detail::namesGraveThing(name) ||
                         (operation == Operation::drag && detail::namesGraveAct(name));
      return {.known = grave && !name.has(words::searching) && !name.has(words::annotations)
                           ? unknown
                           : harmless};
    }
    case Operation::upload:
    case Operation::dismiss_dialog:
      return {.known = harmless};
    default:
      return {.known =
                  target || !action.at || operation == Operation::scroll ? navigates : unknown};
  }
}

}  // namespace jevbridge::core
