// Holds a form to what was asked of it, whichever rung fills it in and sends it.

#include "deciders/steps/keeping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/ledger/choices.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

const Control* subjectOf(const core::Action& action, const core::Observation& page) {
  if (!action.ref.empty() || action.at) return page.find(action.ref);
  const auto focused = std::ranges::find(page.controls, true, &Control::focused);
  return focused == page.controls.end() ? nullptr : &*focused;
}

bool isLabelled(const Control* control, std::string_view list) {
  return control != nullptr && !core::takesValue(*control) &&
         core::Phrases(control->name).startsOrEndsWith(list);
}

bool isEnter(const core::Action& action) {
  return action.operation == Operation::press && action.text.ends_with("Enter");
}

bool setsValue(const core::Action& action, const Control* subject) {
  const Operation operation = action.operation;
  return subject != nullptr &&
         (operation == Operation::type || operation == Operation::select ||
          (subject->checked && (operation == Operation::check || operation == Operation::uncheck ||
                                operation == Operation::click)));
}

bool maySend(const core::Action& action, const Control* subject) {
  if (action.operation != Operation::click) return isEnter(action);
  return subject == nullptr ||
         !(core::takesValue(*subject) || subject->role == "option" || core::onlyLeadsOn(*subject) ||
           core::Phrases(subject->name).is(core::words::resetting));
}

/// Whether the action only shows more of a form, and so has no business changing its fields.
bool onlyUnfolds(const core::Action& action, const Control* subject,
                 const core::Observation& before, const core::Observation& after) {
  if (action.operation == Operation::press) return action.text.ends_with("Tab");
  if (action.operation != Operation::click || subject == nullptr ||
      isLabelled(subject, core::words::resetting)) {
    return false;
  }
  const auto fields = [](const core::Observation& page) {
    return std::ranges::count_if(page.controls, core::isTextField);
  };
  return subject->expanded.has_value() || fields(after) > fields(before);
}

std::string shownBy(const Control& control) {
  if (control.checked) return *control.checked ? "checked" : "unchecked";
  return control.value.empty() ? "empty" : '"' + core::shortened(control.value, 80) + '"';
}

/// Puts an entry right, once. Whoever was about to send the form must then look again.
Async<ActResult> putRight(Hand hand, core::Asked::Entry entry, Control now) {
  const std::string lost =
      fmt::format("the page has made \"{}\" {} instead of {}, so the form was not sent", now.name,
                  shownBy(now), shownBy(entry.control));
  if (entry.redone || now.disabled) co_return ActResult{ActResult::Kind::forbidden, lost};
  Attempt attempt;
  if (entry.control.checked) {
    const Operation operation = *entry.control.checked ? Operation::check : Operation::uncheck;
    attempt = Attempt(co_await hand.act(operation, now.ref));
  } else {
    const Entry manner = now.editable && !now.hasPopup ? Entry::type : Entry::fill;
    attempt = co_await enterValue(hand, now, entry.input, manner);
  }
  co_return ActResult{attempt.done() ? ActResult::Kind::stale : ActResult::Kind::forbidden, lost};
}

}  // namespace

Async<ActResult> Driver::act(core::Action action, Intent intent) {
  if (intent.entering || intent.auxiliary) co_return co_await dispatch(action, intent);
  const core::ObservationPtr before = page();
  const Control* subject = subjectOf(action, *before);
  asked.keepTo(*before);
  if (auto* broken = maySend(action, subject) ? asked.firstBroken(*before, subject) : nullptr) {
    const core::Asked::Entry entry = *broken;
    broken->redone = true;
    const Intent redoing{.source = intent.source, .writtenStep = intent.writtenStep};
    const Hand hand = Hand(*this, redoing).aside();
    const Control now = *core::successorOf(entry.control, *before);
    co_return co_await putRight(hand, entry, now);
  }

  const std::size_t earlierActions = history().size();
  const ActResult result = co_await dispatch(action, intent);
  if (history().size() == earlierActions) co_return result;
  const core::ObservationPtr after = page();
  const bool wrote = wroteSince(*this, earlierActions);
  if (setsValue(action, subject)) {
    const core::Input* named = core::findInput(inputs(), action.valueName);
    const core::Input input = named != nullptr ? *named : core::Input{.text = action.text};
    asked.forget(*subject, *before);
    // An appended text is not the whole value, so it could not put the field right.
    if (result.done() && !wrote && !action.append) asked.entered(*subject, input, *before, *after);
  } else if (action.operation == Operation::back || isLabelled(subject, core::words::returning)) {
    asked.comeBackTo(*after);
  } else if (maySend(action, subject) && (wrote || (subject != nullptr && subject->submits))) {
    asked.putAside();
  } else if (onlyUnfolds(action, subject, *before, *after)) {
    asked.keepTo(*after);
  } else if (action.operation == Operation::click && !isLabelled(subject, core::words::resetting)) {
    asked.acceptEffects(*after);
  } else {
    asked.acceptChanges(*after);
  }
  co_return result;
}

bool wroteSince(const Driver& driver, std::size_t earlierActions) {
  const auto& history = driver.history();
  return std::any_of(history.begin() + earlierActions, history.end(),
                     [](const core::HistoryEntry& entry) { return !entry.writes.empty(); });
}

Async<Attempt> enterAndKeep(Hand hand, Control control, core::Input input, Entry entry) {
  Driver& driver = hand.driver();
  const core::ObservationPtr before = driver.page();
  const bool ticks = core::isToggle(control);
  // Which of a group's boxes gets the tick is known only as it is made.
  if (ticks || input.kind == core::Input::Kind::file)
    co_return co_await enterValue(hand, control, input, entry);
  const std::size_t earlierActions = driver.history().size();
  const Hand entering = hand.entering();
  const Attempt attempt = co_await enterValue(entering, control, input, entry);
  if (!attempt.done()) co_return attempt;
  if (core::isDropdown(control) || core::isAnswer(control) || entry == Entry::choose) {
    const core::Asked::Choice choice{control, input.text};
    const std::string undone = core::enterChoice(driver.asked, choice, *before, *driver.page());
    if (!undone.empty()) co_return Attempt(ActResult::Kind::failed, undone);
  }
  driver.asked.forget(control, *before);
  if (!wroteSince(driver, earlierActions))
    driver.asked.entered(control, input, *before, *driver.page());
  co_return attempt;
}

}  // namespace jevbridge::deciders
