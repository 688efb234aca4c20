#include "deciders/steps/performer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include <jevbridge/core/resolve/captions.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

#include "deciders/steps/dialogs.hpp"
#include "deciders/steps/dropping.hpp"
#include "deciders/steps/folding.hpp"
#include "deciders/steps/keeping.hpp"
#include "deciders/steps/repetition.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;
using core::Use;
using core::Verb;
using Kind = ActResult::Kind;

struct Manner {
  Verb verb;
  Operation operation;
  Use use;
  PlainText plainText;
  /// How the step is written; {0} is its target, {1} its text and {2} that unquoted.
  std::string_view sentence;
};

constexpr auto manners = std::to_array<Manner>({
    {Verb::click, Operation::click, Use::point, PlainText::lastResort, "click {0}"},
    {Verb::doubleClick, Operation::double_click, Use::point, PlainText::welcome,
     "double-click {0}"},
    {Verb::rightClick, Operation::right_click, Use::point, PlainText::welcome, "right-click {0}"},
    {Verb::hover, Operation::hover, Use::point, PlainText::welcome, "hover {0}"},
    {Verb::drag, Operation::drag, Use::point, PlainText::welcome, ""},
    {Verb::scrollTo, Operation::scroll, Use::read, PlainText::welcome, "scroll to {0}"},
    {Verb::press, Operation::press, Use::read, PlainText::never, "press {1} in {0}"},
    {Verb::type, Operation::type, Use::type, PlainText::never, "type {1} into {0}"},
    {Verb::set, Operation::type, Use::set, PlainText::never, "set {0} to {1}"},
    {Verb::select, Operation::select, Use::choose, PlainText::never, "select {1} in {0}"},
    {Verb::clickWith, Operation::click, Use::point, PlainText::welcome, "{2}-click {0}"},
    {Verb::hold, Operation::click, Use::point, PlainText::welcome, "press and hold {0} for {2} ms"},
    {Verb::append, Operation::type, Use::type, PlainText::never, "append {1} to {0}"},
    {Verb::deselect, Operation::select, Use::choose, PlainText::never, "deselect {1} in {0}"},
    {Verb::expand, Operation::expand, Use::point, PlainText::lastResort, "expand {0}"},
    {Verb::collapse, Operation::collapse, Use::point, PlainText::lastResort, "collapse {0}"},
    {Verb::check, Operation::check, Use::toggle, PlainText::never, "check {0}"},
    {Verb::uncheck, Operation::uncheck, Use::toggle, PlainText::never, "uncheck {0}"},
    {Verb::upload, Operation::upload, Use::upload, PlainText::lastResort, "upload {1} to {0}"},
});

const Manner& mannerOf(Verb verb) {
  return *std::ranges::find(manners, verb, &Manner::verb);
}

/// The button named `option`, where `control` is one of a line of buttons that are the choices.
const Control* segmentNamed(const core::Observation& page, const Control& control,
                            std::string_view option) {
  core::Controls line = core::pointersTo(page.controls);
  std::erase_if(line, [&](const Control* each) {
    return each->role != control.role || core::takesValue(*each) || each->hasPopup ||
           each->expanded || each->submits || each->coveredBy != control.coveredBy ||
           each->context != control.context || !core::sharesLine(each->box, control.box);
  });
  if (line.size() < 2 || std::ranges::find(line, control.ref, &Control::ref) == line.end())
    return nullptr;
  const core::Phrase name(option);
  std::erase_if(line,
                [&](const Control* each) { return name.fitTo(each->name) < core::Fit::same; });
  return line.size() == 1 ? line[0] : nullptr;
}

}  // namespace

void Trail::noteEntry(const Control& field, core::ObservationPtr before) {
  this->field = field;
  form = field.form;
  // A list that stays open over several choices was opened by the first of them.
  if (!closingKeys.empty() && beforeEntry->cover == before->cover) before = beforeEntry;
  closingKeys = {"Tab"};
  // Escape would empty a search field, or close the dialog around the field.
  if (field.inputType != "search" && before->cover.empty()) closingKeys.emplace_back("Escape");
  // A calendar in a dialog may keep the focus, and goes with a click on the dialog's title.
  if (!before->cover.empty()) closingKeys.emplace(closingKeys.begin());
  beforeEntry = std::move(before);
}

Use useFor(Verb verb) {
  return mannerOf(verb).use;
}

std::string reworded(const core::Step& step, const Rewording& rewording) {
  if (!rewording.steps.empty()) return step.verb == Verb::uncheck ? "" : rewording.steps;
  const auto* manner = std::ranges::find(manners, step.verb, &Manner::verb);
  // No step says just "the third field".
  const bool unsayable = rewording.target.name.empty() && rewording.target.near.empty();
  if (manner == manners.end() || unsayable) return "";
  // What is typed may be a password, and is not repeated.
  const bool typed = manner->operation == Operation::type;
  std::string_view sentence = manner->sentence;
  if (rewording.use == Use::point && (step.verb == Verb::type || step.verb == Verb::select)) {
    // The click may bring a field or a list.
    sentence = typed ? "click {0}, type {1}" : "click {0}, select {1}";
  } else if (rewording.use) {
    const bool hasText = core::contains(manner->sentence, "{1}") && step.verb != Verb::press;
    const bool takesOff = step.verb == Verb::uncheck || step.verb == Verb::deselect;
    if (hasText == (*rewording.use == Use::point) || takesOff || step.verb == Verb::append)
      return "";
    sentence = mannerOf(hasText ? Verb::set : Verb::click).sentence;
  }
  const std::string text = core::placeholderIn(step.text) ? step.text
                           : typed                        ? "\"…\""
                                                          : core::spelt({.name = step.text});
  return (rewording.before.empty() ? "" : rewording.before + ", ") +
         fmt::format(fmt::runtime(sentence), core::spelt(rewording.target), text, step.text);
}

Query Performer::query() const {
  const Manner& manner = mannerOf(step_.verb);
  return {*step_.target,
          manner.use,
          step_.ifShown ? PlainText::never : manner.plainText,
          trail_->form,
          step_.verb == Verb::scrollTo,
          step_.ifShown,
          (step_.verb == Verb::click || step_.verb == Verb::hover) && !step_.target->every,
          trail_->inNewTab,
          step_.verb == Verb::expand || step_.verb == Verb::collapse,
          !step_.ifShown && !step_.target->every &&
              (step_.verb == Verb::click || (manner.use >= Use::type && manner.use <= Use::upload)),
          trail_->beforeClick,
          step_.verb == Verb::select ? input_.text : ""};
}

Async<> Performer::perform(std::optional<core::Step> answer) {
  Locator locator(hand_, query(), step_.ifShown ? Search::Reach::glance : Search::Reach::explore);
  for (auto found = co_await locator.next(); !found.empty(); found = co_await locator.next()) {
    if (step_.target->every) co_return co_await repeat(found, answer);
    Attempt outcome = co_await attempt(found[0]);
    while (outcome.result.kind == Kind::obstructed) {
      const bool closed = co_await closePopupOver(found[0]);
      if (!closed) break;
      outcome = co_await attempt(found[0]);
    }
    if (locator.concludes(outcome)) co_return;
  }
  if (step_.ifShown && !locator.obstructed()) co_return;
  StepFailure failure = locator.failure();
  if (step_.verb == Verb::select && failure.rewordings.empty() && !locator.obstructed()) {
    const auto page = co_await hand_.look();
    failure.rewordings = listsOffering(*page, *step_.target, input_.text);
  }
  throw StepFailure(std::move(failure));
}

Async<> Performer::repeat(std::vector<Control> targets, std::optional<core::Step> answer) {
  const auto start = co_await hand_.look();
  Repetition repetition(hand_, query(), start, targets);
  while (const auto control = co_await repetition.current()) {
    const Attempt outcome = co_await attempt(*control);
    repetition.record(outcome);
    if (outcome.done() && answer) {
      co_await answerDialog(hand_, *answer);
      trail_->dialogAnswered = true;
    }
  }
}

Async<bool> Performer::closePopupOver(Control control) {
  if (trail_->closingKeys.empty() || control.disabled) co_return false;
  const auto page = co_await hand_.look();
  const Control* earlier = trail_->beforeEntry->find(control.ref);
  const bool coveredAnyway =
      earlier != nullptr && !earlier->coveredBy.empty() && earlier->coveredBy == control.coveredBy;
  // A field's own calendar may call itself a dialog.
  const Control* field = page->find(trail_->field.ref);
  const bool ownPopup = field != nullptr && field->expanded == true;
  const std::string dialog = trail_->beforeEntry->cover;
  if (coveredAnyway || (page->cover != dialog && !ownPopup)) co_return false;
  const std::string key = trail_->closingKeys.back();
  trail_->closingKeys.pop_back();
  const Hand aside = hand_.aside();
  core::Action closing{.operation = Operation::press, .text = key};
  if (key.empty()) {
    const auto titles = co_await hand_.driver().findText(dialog);
    const auto title = std::ranges::find_if(titles, [&](const Control& text) {
      return text.role == "text" && text.name == dialog && text.coveredBy.empty();
    });
    if (title == titles.end()) co_return false;
    closing = {.operation = Operation::click, .ref = title->ref};
  }
  const ActResult result = co_await aside.act(closing);
  co_return result.done();
}

void Performer::preferCheckbox(const core::Observation& page) {
  const core::Target box{.name = input_.text, .near = step_.target->name};
  const core::Matches boxes = core::matchTarget(page, box, Use::toggle);
  if (step_.target->isPinpointed() || !step_.target->near.empty() || !boxes.certain ||
      !core::hasRole(*boxes.controls[0], "checkbox switch")) {
    return;
  }
  step_.verb = Verb::uncheck;
  step_.target = box;
  input_ = core::Input();
}

core::Action Performer::actionOn(const Control& control) const {
  core::Action action{.operation = mannerOf(step_.verb).operation};
  if (mannerOf(step_.verb).use == Use::point) action.at = core::positionOf(*step_.target);
  if (!action.at) action.ref = control.ref;
  action.append = step_.verb == Verb::append;
  if (step_.verb == Verb::clickWith) {
    action.modifiers = step_.text;
  } else if (step_.verb == Verb::hold) {
    action.holdMs = std::stoll(step_.text);
  } else if (input_.name.empty()) {
    action.text = input_.text;
  } else {
    action.valueName = input_.name;
  }
  return action;
}

Async<Attempt> Performer::attempt(Control control) {
  const Operation operation = mannerOf(step_.verb).operation;
  if (step_.verb == Verb::deselect) co_return co_await dropChoice(hand_, control, input_.text);
  if (operation == Operation::expand || operation == Operation::collapse)
    co_return co_await setExpanded(hand_, control, operation == Operation::expand);
  if ((operation == Operation::type && step_.verb != Verb::append) ||
      operation == Operation::select)
    co_return co_await enter(control);
  if (operation == Operation::drag) co_return co_await drag(control);
  const bool ticks = operation == Operation::check || operation == Operation::uncheck;
  if (ticks && !core::isToggle(control) && !control.selected)
    co_return co_await switchByLabel(control, operation == Operation::check);
  const ActResult result = co_await hand_.act(actionOn(control));
  if (!result.done()) co_return Attempt(result);
  trail_->closingKeys.clear();
  if (core::takesValue(control)) {
    trail_->form = control.form;
  } else if (operation == Operation::click && control.submits) {
    trail_->form.clear();
  }
  co_return Attempt(result);
}

/// A button such as "Captions: On" has its state in its label. A click on one that shows none might
/// as well turn it off.
Async<Attempt> Performer::switchByLabel(Control button, bool wanted) {
  const auto stateOf = [](const Control* control) -> std::optional<bool> {
    const core::Words label(control == nullptr ? "" : control->name);
    if (label.size() < 2) return std::nullopt;
    return core::truthOf(label[label.size() - 1].text);
  };
  if (!stateOf(&button)) {
    throw StepFailure(
        core::Status::blocked,
        fmt::format("\"{}\" does not show whether it is on, so it can only be pressed. Write: "
                    "`click {}`",
                    button.name, core::spelt(*step_.target)));
  }
  if (stateOf(&button) == wanted) co_return Attempt();
  const ActResult result = co_await hand_.act(Operation::click, button.ref);
  const auto page = co_await hand_.look();
  if (!result.done() || stateOf(page->find(button.ref)) != !wanted) co_return Attempt(result);
  co_return Attempt(Kind::failed, fmt::format("a click did not change \"{}\"", button.name));
}

Async<Attempt> Performer::enter(Control control) {
  Entry entry = Entry::type;
  if (step_.verb != Verb::type) entry = step_.verb == Verb::select ? Entry::choose : Entry::fill;
  const auto before = co_await hand_.look();
  if (step_.target && !step_.target->isPinpointed() && !step_.target->strict)
    control = core::listOffering(*before, control, input_.text);
  if (const Control* segment =
          entry == Entry::type ? nullptr : segmentNamed(*before, control, input_.text)) {
    if (segment->selected == true) co_return Attempt();
    co_return Attempt(co_await hand_.act(Operation::click, segment->ref));
  }
  Attempt outcome = co_await enterAndKeep(hand_, control, input_, entry);
  if (outcome.done()) trail_->noteEntry(control, before);
  // A field that suggests nothing may take any text, as one for tags does.
  if (step_.verb == Verb::select && step_.target && control.editable && !step_.recipeEntry &&
      input_.name.empty() && outcome.nearest.empty() && outcome.rivals.empty() &&
      core::contains(outcome.result.detail, "offers no")) {
    outcome.result.detail += fmt::format(
        "; it may take free text. Write: `type {} into {}{}`", core::spelt({.name = input_.text}),
        core::spelt(*step_.target), control.role == "combobox" ? ", press Enter" : "");
  }
  // Only more or less of the same name is offered, and never another choice.
  const bool renames = core::Phrase(input_.text).fitTo(outcome.nearest) == core::Fit::loose ||
                       core::Phrase(outcome.nearest).fitTo(input_.text) == core::Fit::loose ||
                       core::Phrase(outcome.nearest).fitTo(input_.text) == core::Fit::whole;
  if (renames && !core::contains(input_.text, " > ") && outcome.rivals.empty() &&
      input_.name.empty() && !step_.recipeEntry) {
    core::Target option = step_.destination.value_or(core::Target());
    option.name = outcome.nearest;
    outcome.result.detail += fmt::format(". Write: `select {}{}`", core::spelt(option),
                                         step_.target ? " in " + core::spelt(*step_.target) : "");
  }
  co_return outcome;
}

Async<Attempt> Performer::drag(Control control) {
  const Query place{*step_.destination, Use::drop, PlainText::welcome};
  Locator locator(hand_, place, Search::Reach::wait);
  const auto found = co_await locator.next();
  if (found.empty()) throw locator.failure();
  core::Action action = actionOn(control);
  action.to = core::positionOf(*step_.destination);
  if (!action.to) action.toRef = found[0].ref;
  co_return Attempt(co_await hand_.act(action));
}

/// The dropdowns that may be meant by the option alone: those known to offer it, or else those of
/// the row that it is `near`.
core::Controls Performer::listsFor(const core::Target& option, const core::Observation& page) {
  core::Controls lists = core::pointersTo(page.controls);
  std::erase_if(lists, [&](const Control* list) {
    return !(core::isDropdown(*list) || list->hasPopup) || core::isBehindCover(*list, page);
  });
  if (!option.near.empty()) lists = core::controlsNear(lists, page, option.near, false);
  core::Controls custom = lists;
  core::keepBest(lists, [&](const Control* list) {
    const auto found = core::matchOptions(list->options, option.name);
    if (found.empty()) return core::Fit::none;
    return core::Phrase(option.name).fitTo(list->options[found[0]].label);
  });
  if (!lists.empty() || option.near.empty()) return lists;
  core::prefer(custom, [](const Control* list) { return list->options.empty(); });
  // A menu of commands shows an icon, where a dropdown shows its choice.
  core::prefer(custom, [](const Control* list) {
    return core::isDropdown(*list) || !core::Words(list->shown).empty();
  });
  return custom;
}

Async<> Performer::selectAnywhere() {
  const core::Target option = step_.destination.value_or(core::Target{.name = input_.text});
  Search search(hand_, Search::Reach::glance);
  core::ObservationPtr page;
  core::Controls lists;
  while (auto next = co_await search.next()) {
    page = next;
    lists = listsFor(option, *page);
    const core::Matches shown = core::matchTarget(*page, option, Use::point);
    // A dropdown that shows the option is not that option.
    if (shown.certain && std::ranges::find(lists, shown.controls[0]) == lists.end()) lists.clear();
    if (shown.certain || !lists.empty() || option.near.empty() || page->dialog) break;
  }
  if (lists.empty()) {
    const bool toggles = core::matchTarget(*page, option, Use::toggle).certain;
    step_.verb = toggles ? Verb::check : Verb::click;
    step_.target = option;
    input_ = core::Input();
    co_return co_await perform(std::nullopt);
  }
  if (lists.size() > 1) throw tieOf(input_.text, mentionsOf(lists));
  const Attempt outcome = co_await enter(*lists[0]);
  if (!outcome.done()) throw failureOf(outcome);
}

}  // namespace jevbridge::deciders
