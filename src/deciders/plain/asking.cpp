#include "deciders/plain/asking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/steps/tokens.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>

#include "deciders/plain/commands.hpp"
#include "deciders/plain/evidence.hpp"
#include "deciders/plain/touch.hpp"
#include "deciders/plain/walk.hpp"
#include "deciders/steps/failure.hpp"
#include "deciders/steps/keeping.hpp"

namespace jevbridge::deciders::plain {
namespace {

bool asserts(std::string_view text, std::string_view list) {
  const core::Words words(text);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::size_t end = core::Vocabulary::of(list).endAt(words, at, words.size());
    if (end > at && !core::isDenied(words, {at, end})) return true;
  }
  return false;
}

/// Whether the sentence that asks names another command, another record, or more records.
bool asksForOther(std::string sentence, const Errand& errand, const Pressed& pressed) {
  const Control& command = pressed.control;
  const Stems known = stemsOf(errand.source + '\t' + command.name + '\t' + command.context + '\t' +
                              command.group + '\t' + Scene(pressed.before, {}).names);
  std::string own;
  for (const core::Token& token : core::tokensOf(sentence)) {
    if (token.kind != core::Token::Kind::quoted) {
      (own += token.source) += ' ';
      continue;
    }
    const Stems name = stemsOf(token.text);
    const auto describes = [&](const Part& part) {
      return !part.terms.empty() && holdsAll(name, stemsOf(nameIn(part))) &&
             (isOne(part.cue, prose::topics) || isKind(part.text(), prose::titledRecords));
    };
    if (!holdsAll(known, name) && std::ranges::none_of(errand.parts, describes)) return true;
  }
  if (core::Phrases(own).without(prose::ownContents).has(prose::widening) &&
      !hasOne(errand.source + ' ' + command.name, prose::widening)) {
    return true;
  }
  while (startsWith(own, prose::askingLeadIn)) own = afterOne(own, prose::askingLeadIn);
  return isCommand(own) && !startsWith(own, synonymsOf(errand.verb)) &&
         !holdsAll(known, stemsOf(core::Words(own)[0].text));
}

bool asksForMore(std::string_view text, const Errand& errand, const Pressed& pressed) {
  const std::string said = errand.source + ' ' + pressed.control.name;
  const auto adds = [&](std::string_view list, const std::string& verbs) {
    return asserts(text, list) && !hasOne(said, list) && !hasOne(said, verbs);
  };
  if (adds(prose::overriding, "replace") || adds(prose::charging, synonymsOf("buy") + "|pay") ||
      adds(prose::losing, synonymsOf("delete") + '|' + std::string(prose::verbsOfLosing)) ||
      (hasOne(text, "also") && hasOne(text, "other|others"))) {
    return true;
  }
  for (std::size_t first = 0, at = 0; at < text.size(); ++at) {
    if (text[at] == '?' &&
        asksForOther(std::string(text.substr(first, at - first)), errand, pressed))
      return true;
    if (text[at] == '?' || text[at] == '\n' || text.substr(at, 2) == ". ") first = at + 1;
  }
  return false;
}

StepFailure notAgreed(std::string_view question) {
  return {core::Status::blocked,
          fmt::format("the page asks \"{}\", which is more than the goal says; write steps to "
                      "answer it",
                      core::shortened(question, 200)),
          false};
}

/// The button of the page's own that says yes; null unless there is just one.
const Control* assentOn(const Scene& scene, const Errand& errand, const Pressed& pressed) {
  const core::Observation& before = *pressed.before;
  // A button may itself turn into the question.
  const Controls turned = those(scene.usable, [&](const Control& each) {
    const bool inPlace =
        each.ref == pressed.control.ref || (scene.isFresh(each) && !each.context.empty() &&
                                            scene.page->find(pressed.control.ref) == nullptr);
    return inPlace && isPressable(each) && each.name != pressed.control.name &&
           hasOne(each.name, "sure|really|confirm|click again") &&
           !hasOne(each.name, "not|no|cancel");
  });
  if (turned.size() == 1 && turned[0]->ref == pressed.control.ref) return turned[0];
  Stems known = errand.stems();
  std::ranges::move(stemsOf(scene.names + Scene(pressed.before, {}).names),
                    std::back_inserter(known));
  const auto isNew = [&](const Control& each) {
    return (scene.page->url != before.url
                ? each.submits && each.inMain
                : scene.isFresh(each) || scene.page->cover != before.cover) &&
           !scene.isRepeated(each) && !core::leadsSomewhere(each) && !each.disabled;
  };
  Controls buttons = those(commandsFor(scene, synonymsOf(errand.verb), known), isNew);
  // Where the question is whether to cancel, "Cancel" alone may be the way out.
  if (errand.verb == "cancel" || errand.verb == "close")
    std::erase_if(buttons, [](const Control* each) { return core::Words(each->name).size() == 1; });
  if (buttons.empty()) buttons = those(commandsFor(scene, "yes|confirm|ok", known), isNew);
  if (buttons.empty()) buttons = turned;
  core::prefer(buttons, [](const Control* each) { return each->role == "button"; });
  return buttons.size() == 1 ? buttons[0] : nullptr;
}

}  // namespace

Async<bool> confirm(Hand hand, Errand errand, Pressed pressed) {
  auto page = co_await hand.look();
  if (page->dialog && page->dialog->type != "prompt") {
    const core::Dialog dialog = *page->dialog;
    const bool tells = dialog.type == "alert";
    const bool agrees =
        tells || (dialog.type == "confirm" && !asksForMore(dialog.message, errand, pressed));
    const auto answer = agrees ? core::Operation::accept_dialog : core::Operation::dismiss_dialog;
    require(co_await hand.act(answer, ""));
    if (tells && core::tellsOfFailure(dialog.message))
      throw StepFailure(core::Status::unverified,
                        fmt::format("the page said \"{}\"", dialog.message), false);
    // After the command's own write, it only offered something more.
    if (!agrees && !wroteSince(hand.driver(), pressed.earlierActions))
      throw notAgreed(dialog.message);
    page = co_await hand.look();
  }
  if (page->dialog) throw unansweredDialog(*page->dialog);
  const bool wrote = wroteSince(hand.driver(), pressed.earlierActions);
  if ((wrote && !asksIfSure(*page, *pressed.before)) || errand.aim == Aim::search) co_return false;
  const Scene scene(page, {.from = pressed.before});
  const Control* button = assentOn(scene, errand, pressed);
  if (button == nullptr) co_return false;
  for (const auto line : core::linesOnlyIn(page->text, pressed.before->text)) {
    if (core::contains(line, "?") && asksForMore(line, errand, pressed)) throw notAgreed(line);
  }
  for (const Control* field : scene.usable) {
    if (field->required && field->value.empty() && field->editable && field->form == button->form)
      throw failureOf(errand, {.unfilled = field});
  }
  // The gate takes a second press of one button for a repeat, unless it is a step of its own.
  const bool isOwnStep = !wrote && button->ref == pressed.control.ref;
  Intent intent = hand.intent();
  intent.writtenStep += static_cast<int>(isOwnStep);
  require(co_await press(Hand(hand.driver(), intent), *button));
  co_return isOwnStep;
}

}  // namespace jevbridge::deciders::plain
