#pragma once

// The forms that one step can take.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/steps/operands.hpp>

namespace jevbridge::core::detail {

/// A form is a row of parts. A part is a slot, or words with "|" between synonyms; a leading "?"
/// makes it optional.
struct Form {
  Verb verb;
  std::array<std::string_view, 6> parts;
  /// The step's text, where no slot gives it.
  std::string_view text;
};

namespace wording {
inline constexpr std::string_view type = "type|enter|input|type in|key in";
inline constexpr std::string_view write =
    "type|enter|input|type in|write|put|insert|paste|fill|fill in";
inline constexpr std::string_view into = "into|in to|in|inside|as|for|to|on";
inline constexpr std::string_view fill = "fill|fill in|fill out|complete";
inline constexpr std::string_view select = "select|choose|pick";
inline constexpr std::string_view upload = "upload|attach";
inline constexpr std::string_view accept = "accept|confirm|ok";
inline constexpr std::string_view dialog =
    "dialog|dialogue|dialog box|alert|prompt|confirm|confirmation|confirm dialog|confirmation "
    "dialog";
inline constexpr std::string_view wait = "wait for|wait until|wait till|await";
inline constexpr std::string_view expect =
    "expect|verify|assert|ensure|make sure|expect that|verify that|assert that|ensure that|"
    "make sure that|check that|confirm that";
inline constexpr std::string_view expectOrCheck =
    "expect|verify|assert|ensure|make sure|expect that|verify that|assert that|ensure that|"
    "make sure that|check that|confirm that|check";
inline constexpr std::string_view see =
    "?to see|text|the text|the message|the page shows|the page says|the page contains|"
    "the page to show|the page to contain";
inline constexpr std::string_view is =
    "to be|is|to equal|equals|to read|reads|to say|says|=|"
    "to have value|to have the value|has value|has the value";
inline constexpr std::string_view holds = "?contains|to contain|includes|to include|is|to be";
inline constexpr std::string_view shown =
    "to appear|appears|to show|shows|is shown|to be shown|is visible|to be visible|is displayed|"
    "to be displayed|is present|to be present|on the page|is on the page";
inline constexpr std::string_view gone =
    "to disappear|disappears|to go away|to be gone|is gone|to be hidden|is hidden|to be absent|"
    "is absent|is not shown|is not visible|not to be visible|not to be shown|not to appear";
inline constexpr std::string_view none = "no|there are no|there is no";
inline constexpr std::string_view near = "near|next to|beside|for|in";
inline constexpr std::string_view table = "table|grid|list|cards";
inline constexpr std::string_view hold =
    "press and hold|click and hold|tap and hold|hold|hold down|long-press|long press|long-click";
}  // namespace wording

/// The first form that fits is the reading. Slots: TARGET and PLACE name things on the page, TEXT
/// may drop its quotes and QUOTED may not; NAMED is a target that may not, and POINT one
/// that has no name. NEAR places the target, and INTO is a new `{name}`.
inline constexpr auto forms = std::to_array<Form>({
    {Verb::acceptDialog, {wording::accept, "?the", wording::dialog}},
    {Verb::acceptDialog, {"accept|confirm|answer", "?the", wording::dialog, "with", "TEXT"}},
    {Verb::acceptDialog, {wording::type, "TEXT", "into|in", "the", wording::dialog}},
    {Verb::dismissDialog, {"dismiss|cancel|decline|reject|close", "?the", wording::dialog}},
    {Verb::back, {"back|go back|navigate back", "?a page|one page|to the previous page"}},
    {Verb::forward, {"forward|go forward|navigate forward"}},
    {Verb::reload, {"reload|refresh", "?page|the page"}},
    {Verb::closeTab, {"close", "?the|this", "tab|window"}},
    {Verb::goTo, {"go to|goto|open|visit|navigate to|browse to|load", "ADDRESS"}},
    {Verb::fillForm, {wording::fill, "?the", "form", "?with the values|with the given values"}},
    {Verb::use, {"use", "FILE"}},
    {Verb::readTable, {"read", "?the", wording::table, "as|into", "INTO"}},
    {Verb::readTable, {"read", "?the", wording::table, "NAMED", "as|into", "INTO"}},
    {Verb::readTable, {"read", "NAMED", wording::table, "as|into", "INTO"}},
    {Verb::read, {"read", "TARGET", "as|into", "INTO"}},

    {Verb::expectRequest, {wording::expect, "?a|the", "request|request to", "QUOTED"}},
    {Verb::expectNoRequest, {wording::expect, wording::none, "request|request to", "QUOTED"}},
    {Verb::expectCount, {wording::expect, "?to see|there are|there is", "COUNT", "COUNTED"}},
    {Verb::expectUrl, {wording::expectOrCheck, "?the", "url|address", wording::holds, "WORD"}},
    {Verb::expectTitle, {wording::expect, "?the|the page", "title", wording::holds, "QUOTED"}},
    {Verb::expectNoProblem,
     {wording::expectOrCheck, wording::none, "console|javascript|js|script|page", "errors|error"},
     "console_error"},
    {Verb::expectNoProblem,
     {wording::expectOrCheck, wording::none, "errors|error", "in the console|on the console"},
     "console_error"},
    {Verb::expectNoProblem,
     {wording::expectOrCheck, wording::none,
      "failed requests|failed request|failed network requests|network errors"},
     "request_failed"},
    {Verb::expectNoText, {wording::expect, "no|not|not to see|there is no", "NAMED"}},
    {Verb::expectNoText, {"expect no", "TEXT"}},
    {Verb::expectNoText, {wording::expectOrCheck, "NAMED", wording::gone}},
    {Verb::expectText, {wording::expectOrCheck, "NAMED", wording::shown}},
    {Verb::expectState, {wording::expectOrCheck, "TARGET", "to be|is|are", "STATE"}},
    {Verb::expectState,
     {wording::expectOrCheck, "NAMED", "to be|is|are", "STATE", wording::near, "NEAR"}},
    {Verb::expectState,
     {wording::expectOrCheck, "TARGET", "not to be|to not be|is not", "OPPOSITE"}},
    {Verb::expectValue, {wording::expectOrCheck, "NAMED", wording::is, "TEXT"}},
    {Verb::expectValue,
     {wording::expectOrCheck, "NAMED", wording::is, "QUOTED", wording::near, "NEAR"}},
    {Verb::expectValue, {"expect", "TARGET", "to be", "TEXT"}},
    {Verb::expectText, {wording::expect, wording::see, "NAMED"}},
    {Verb::expectText, {"expect", "?to see", "TEXT"}},

    {Verb::pause, {"wait|wait for|pause|pause for|sleep", "DURATION"}},
    {Verb::waitUntilGone, {wording::wait, "NAMED", wording::gone}},
    {Verb::waitFor, {wording::wait, "TARGET", wording::shown}},
    {Verb::waitFor, {"wait for|await", "TARGET"}},

    {Verb::scroll,
     {"scroll", "?down", "to the bottom|to bottom|to the end", "?of the page"},
     "bottom"},
    {Verb::scroll, {"scroll", "?up|back", "to the top|to top", "?of the page"}, "top"},
    {Verb::scroll, {"scroll down", "?the page"}, "down"},
    {Verb::scroll, {"scroll up", "?the page"}, "up"},
    {Verb::scrollTo, {"scroll", "?down|up", "to", "TARGET"}},

    {Verb::hold, {wording::hold, "?on", "TARGET", "for", "DURATION"}},
    {Verb::hold, {wording::hold, "?on", "NAMED"}, "1000"},
    {Verb::clickWith, {"shift-click|shift click|shift+click", "?on", "TARGET"}, "Shift"},
    {Verb::clickWith,
     {"ctrl-click|ctrl click|ctrl+click|control-click|control click", "?on", "TARGET"},
     "Control"},
    {Verb::clickWith, {"alt-click|alt click|alt+click|option-click", "?on", "TARGET"}, "Alt"},
    {Verb::clickWith,
     {"cmd-click|cmd click|cmd+click|command-click|meta-click", "?on", "TARGET"},
     "Meta"},
    {Verb::expand, {"expand|unfold", "TARGET"}},
    {Verb::collapse, {"collapse", "TARGET"}},
    {Verb::append, {"append", "TEXT", "to|in|into|to the end of", "TARGET"}},
    {Verb::deselect, {"deselect|unselect", "QUOTED", "in|from", "TARGET"}},
    {Verb::press, {"press|hit", "KEY"}},
    {Verb::press, {"press|hit", "KEY", "in|on|inside", "TARGET"}},
    {Verb::doubleClick, {"double-click|double click|doubleclick|dblclick", "?on", "TARGET"}},
    {Verb::rightClick, {"right-click|right click|rightclick|context-click", "?on", "TARGET"}},
    {Verb::click, {"click|left-click|tap|press|hit|push", "?on", "TARGET"}},
    {Verb::click, {"open|follow|go to|activate", "NAMED"}},
    {Verb::hover, {"hover|hover over|hover on|mouse over|mouseover|point at", "TARGET"}},
    {Verb::drag, {"drag|drag and drop|drop", "TARGET", "onto|on to|to|into|over|on", "PLACE"}},
    {Verb::uncheck, {"uncheck|untick|deselect|unselect|turn off|switch off", "TARGET"}},
    {Verb::check, {"check|tick|turn on|switch on", "TARGET"}},

    {Verb::type, {wording::type, "TEXT", "into", "TARGET"}},
    {Verb::type, {wording::write, "QUOTED", wording::into, "TARGET"}},
    {Verb::type, {wording::type, "TEXT", "in", "TARGET"}},
    {Verb::type, {wording::type, "QUOTED", "POINT"}},
    {Verb::type, {wording::type, "QUOTED"}},
    {Verb::type, {"clear|empty", "NAMED"}},
    {Verb::set, {wording::fill, "TARGET", "with", "TEXT"}},
    {Verb::set, {"set", "TARGET", "to", "TEXT"}},
    {Verb::select,
     {wording::select, "?the option|option", "QUOTED", "in|from|as|for|under|on", "TARGET"}},
    {Verb::select, {wording::select, "TEXT", "in|from", "TARGET"}},
    {Verb::select, {wording::select, "?the option|option", "QUOTED"}},
    {Verb::select, {wording::select, "OPTION"}},
    {Verb::click, {wording::select, "NAMED"}},
    {Verb::upload,
     {wording::upload, "?the file|file", "WORD", "to|into|in|as|for|with|using", "TARGET"}},
    {Verb::upload, {wording::upload, "?the file|file", "QUOTED"}},
});

/// Each state beside its opposite.
inline constexpr std::array<std::array<std::string_view, 2>, 7> states{{
    {"enabled", "disabled"},
    {"checked", "unchecked"},
    {"selected", "unselected"},
    {"expanded", "collapsed"},
    {"empty", "filled"},
    {"focused", "unfocused"},
    {"invalid", "valid"},
}};

inline std::optional<std::string> stateOf(Tokens tokens, bool opposite) {
  for (const auto& pair : states) {
    for (const bool second : {false, true}) {
      if (tokens.size() == 1 && tokens[0].isWord(pair.at(second ? 1 : 0))) {
        return std::string(pair.at(second != opposite ? 1 : 0));
      }
    }
  }
  return std::nullopt;
}

inline bool fillTarget(std::string_view slot, Tokens tokens, Step& step) {
  auto target = slot == "POINT" ? pinpointOf(tokens) : targetOf(tokens);
  if (!target ||
      (slot == "NAMED" && (target->bare || target->name.empty()) && target->roles.empty())) {
    return false;
  }
  (slot == "PLACE" ? step.destination : step.target) = std::move(target);
  return true;
}

/// An option with its row, and no field: `"Viewer" near "Ada"`.
inline bool fillOption(Tokens tokens, Step& step) {
  step.destination = targetOf(tokens);
  const auto& option = step.destination;
  if (!option || option->bare || option->every || option->near.empty() || !option->noun.empty())
    return false;
  step.text = option->name;
  return true;
}

/// `"Edit" buttons`, as all the targets of that name and kind.
inline bool fillCounted(Tokens tokens, Step& step) {
  std::vector<Token> singular(tokens.begin(), tokens.end());
  for (Token& token : singular) {
    if (token.isWord("checkboxes boxes switches")) {
      token.text.resize(token.text.size() - 2);
    } else if (token.kind == Token::Kind::word && token.text.ends_with('s') &&
               token.text != "css") {
      token.text.pop_back();
    }
  }
  step.target = targetOf(singular);
  auto& target = step.target;
  if (!target || target->bare || target->name.empty() || target->ordinal != 0) return false;
  target->every = true;
  return true;
}

inline std::optional<std::string> countOf(Tokens tokens) {
  const bool bound = leadingPhrase(tokens, "at least|at most") > 0;
  const std::string start = bound ? "at " + tokens[1].text + " " : "";
  skipPhrase(tokens, "at least|at most|exactly");
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::word) return std::nullopt;
  const std::string_view number = tokens[0].source;
  if (!numberOf<unsigned>(number) && !placeholderIn(number)) return std::nullopt;
  return start + std::string(number);
}

inline bool fillSlot(std::string_view slot, Tokens tokens, Step& step) {
  if (slot == "COUNTED") return fillCounted(tokens, step);
  if (slot == "NEAR") {
    if (!step.target->near.empty() || step.target->isPinpointed()) return false;
    step.target->near = placeName(tokens).value_or("");
    return !trimmed(step.target->near).empty();
  }
  if (slot == "INTO") {
    step.into = placeholderIn(quotedText(tokens).value_or("")).value_or("");
    return !placeholdersIn('{' + step.into + '}').empty();
  }
  if (slot == "OPTION") return fillOption(tokens, step);
  if (hasWords("TARGET NAMED PLACE POINT", slot)) return fillTarget(slot, tokens, step);
  std::optional<std::string> text;
  if (slot == "QUOTED") text = quotedText(tokens);
  if (slot == "TEXT" || (slot == "WORD" && tokens.size() == 1)) text = anyText(tokens);
  if (slot == "COUNT") text = countOf(tokens);
  if (slot == "FILE" && tokens.size() == 1 && asciiLower(tokens[0].text).ends_with(".steps"))
    text = anyText(tokens);
  if (slot == "KEY") text = chordOf(tokens);
  if (slot == "ADDRESS") text = addressOf(tokens);
  if (slot == "DURATION") text = durationOf(tokens);
  if (slot == "STATE" || slot == "OPPOSITE") text = stateOf(tokens, slot == "OPPOSITE");
  if (text) step.text = *text;
  return text.has_value();
}

/// Adds every way in which `tokens` fit `parts` to `readings`.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a form has parts.
inline void readParts(std::span<const std::string_view> parts, Tokens tokens, const Step& step,
                      std::vector<Step>& readings) {
  if (parts.empty() || parts[0].empty()) {
    if (tokens.empty()) readings.push_back(step);
    return;
  }
  const std::string_view part = parts[0];
  if (part[0] < 'A' || part[0] > 'Z') {
    const bool optional = part[0] == '?';
    if (skipPhrase(tokens, part.substr(optional ? 1 : 0)) || optional) {
      readParts(parts.subspan(1), tokens, step, readings);
    }
    return;
  }
  for (std::size_t size = 1; size <= tokens.size(); ++size) {
    Step filled = step;
    if (!fillSlot(part, tokens.first(size), filled)) continue;
    readParts(parts.subspan(1), tokens.subspan(size), filled, readings);
  }
}

/// The readings of one clause by the first form that has any.
inline std::vector<Step> readingsOf(Tokens clause) {
  constexpr std::size_t mostTokens = 40;
  std::vector<Step> readings;
  if (clause.size() > mostTokens) return readings;
  for (const auto& form : forms) {
    readParts(form.parts, clause, Step{.verb = form.verb, .text = std::string(form.text)},
              readings);
    if (!readings.empty()) break;
  }
  return readings;
}

/// `"X" is shown` or `"X" is gone`, as the condition of an `if` or `until`.
inline std::optional<Step> conditionOf(Tokens tokens) {
  for (const Form& form : {Form{Verb::onlyIfGone, {"NAMED", wording::gone}},
                           Form{Verb::onlyIfShown, {"NAMED", wording::shown}}}) {
    std::vector<Step> readings;
    readParts(form.parts, tokens, Step{.verb = form.verb}, readings);
    if (readings.size() == 1 && !readings[0].target->bare && !readings[0].target->every)
      return readings[0];
  }
  return std::nullopt;
}

/// The readings of a step that ends in `until "X" is shown` or `across "Next"`.
inline std::vector<Step> repeatedReadingsOf(Tokens clause) {
  const auto link = std::ranges::find_if(
      clause, [](const Token& token) { return token.isWord("until till across"); });
  if (link == clause.end()) return {};
  const Tokens ending(link + 1, clause.end());
  const bool across = link->isWord("across");
  const auto condition = across ? std::nullopt : conditionOf(ending);
  const auto pager = across ? targetOf(ending) : std::nullopt;
  if (!condition && !pager) return {};
  std::vector<Step> readings = readingsOf({clause.begin(), link});
  for (Step& step : readings) {
    if (pager) {
      step.destination = pager;
    } else {
      step.until = condition->target;
      step.untilGone = condition->verb == Verb::onlyIfGone;
    }
  }
  constexpr std::array repeatable{Verb::click,  Verb::doubleClick, Verb::press,   Verb::scrollTo,
                                  Verb::scroll, Verb::back,        Verb::forward, Verb::reload};
  std::erase_if(readings, [&](const Step& step) {
    const bool every = step.target && step.target->every;
    if (across) return step.verb != Verb::readTable && !(step.verb == Verb::read && every);
    return every || std::ranges::count(repeatable, step.verb) == 0;
  });
  return readings;
}

inline bool startsWithVerb(Tokens clause) {
  // "Terms of sale and use" is one name.
  return std::ranges::any_of(forms, [&](const Form& form) {
    return form.verb != Verb::use && leadingPhrase(clause, form.parts[0]) > 0;
  });
}

}  // namespace jevbridge::core::detail
