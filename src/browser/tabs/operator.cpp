#include "browser/tabs/operator.hpp"

#include <jevbridge/core/text/words.hpp>

#include "browser/tabs/appending.hpp"
#include "browser/tabs/history.hpp"
#include "browser/tabs/keyboard.hpp"
#include "browser/tabs/pointer.hpp"
#include "browser/tabs/script.hpp"
#include "browser/tabs/ticking.hpp"
#include "browser/tabs/typing.hpp"
#include "browser/tabs/upload.hpp"

namespace jevbridge::browser {

using core::Operation;

namespace {

Aim refused(Aim::Refusal refusal, std::string obstacle) {
  Aim aim;
  aim.refusal = refusal;
  aim.obstacle = std::move(obstacle);
  return aim;
}

bool answersDialog(Operation operation) {
  return operation == Operation::accept_dialog || operation == Operation::dismiss_dialog;
}

bool actsOnElement(Operation operation) {
  using enum Operation;
  return operation == click || operation == double_click || operation == right_click ||
         operation == hover || operation == type || operation == select || operation == check ||
         operation == uncheck || operation == press || operation == scroll || operation == drag ||
         operation == upload;
}

}  // namespace

Async<Aim> Operator::aim(Scope& scope, core::Action action, TimePoint until) {
  const Operation operation = action.operation;
  // Leaving the page, like closing its tab, is a way out of a dialog.
  const bool escapes = operation == Operation::navigate || operation == Operation::close_tab;
  if (commons_.openDialogs > 0 && !answersDialog(operation) && !escapes) {
    co_return refused(Aim::Refusal::covered,
                      fmt::format("a {} dialog, which must be accepted or dismissed first",
                                  tabs_.follow()->dialog()->type));
  }
  if (!actsOnElement(operation)) co_return co_await aimAtWindow(scope, action);

  try {
    if (operation == Operation::press) parseChord(action.text);
    requireClickable(action);
  } catch (const core::Error& unknown) {
    co_return refused(Aim::Refusal::unusable, unknown.what());
  }
  const TabPtr tab = tabs_.active();
  co_await settling_.awaitDocument(scope, tab);
  sighting_ = co_await sight_.aim(scope, *tab, action, until, settling_.calmSince());
  aimedTab_ = tab;
  const auto& target = sighting_.aim.target;
  const bool holdsText =
      target && target->editable &&
      !core::hasWords("date time datetime-local month week range color", target->inputType);
  if (action.append && sighting_.spot && !holdsText) {
    co_return refused(Aim::Refusal::unusable, "it holds no text that could be added to");
  }
  co_return sighting_.aim;
}

Async<Aim> Operator::aimAtWindow(Scope& scope, core::Action action) {
  const Operation operation = action.operation;
  Aim aim;
  if (operation == Operation::navigate || operation == Operation::new_tab) co_return aim;
  const TabPtr tab = answersDialog(operation) ? tabs_.follow() : tabs_.active();
  aim.surroundings.frameUrl = tab->top().url;

  if (answersDialog(operation)) {
    if (tab->dialog()) {
      aim.surroundings.dialogText = aim.surroundings.text = tab->dialog()->message;
      aim.surroundings.frameUrl = tab->requests().dialogUrl;
    } else if (commons_.episode.alerts.empty()) {
      co_return refused(Aim::Refusal::gone, "No dialog is open.");
    }
  } else if (operation == Operation::switch_tab || operation == Operation::close_tab) {
    if (!tabNamed(action)) {
      co_return refused(Aim::Refusal::gone,
                        fmt::format("There is no tab \"{}\".", core::shortened(action.text, 40)));
    }
  } else if (operation == Operation::back || operation == Operation::forward) {
    const History history = co_await historyFrom(scope, askHistory(*tab));
    const bool back = operation == Operation::back;
    const auto entry = back ? history.back : history.forward;
    if (entry) {
      aim.route["entryId"] = *entry;
    } else if (!back || !tabs_.previous()) {
      co_return refused(Aim::Refusal::unusable,
                        fmt::format("There is no page to go {} to.", back ? "back" : "forward"));
    }
  } else if (operation == Operation::reload && tab->traffic().arrival().posted) {
    co_return refused(Aim::Refusal::unusable,
                      "This page is the answer to a form, and reloading would send it again.");
  }
  co_return aim;
}

TabPtr Operator::tabNamed(const core::Action& action) const {
  return action.text.empty() ? tabs_.active() : tabs_.find(action.text);
}

Async<Delivery> Operator::dispatch(Scope& scope, core::Action action, Aim aim) {
  const Operation operation = action.operation;
  if (answersDialog(operation)) co_return co_await answerDialog(scope, action);
  if (!actsOnElement(operation) && operation != Operation::script) {
    co_return co_await operateWindow(scope, action, aim.route);
  }

  const TabPtr tab = tabs_.active();
  Attempt attempt{
      scope, commons_, sight_, settling_, tab, std::move(action), std::exchange(sighting_, {})};
  attempt.followsTyping = std::exchange(typedLast_, operation == Operation::type);
  const bool aimed = tab == aimedTab_.lock() && attempt.sighting.spot && commons_.openDialogs == 0;
  if (!aimed && operation != Operation::script) {
    co_return withheld("The page changed just before the input.");
  }
  if (operation != Operation::script) sight_.expectInput();
  const Reply begun =
      settling_.begin(tab, operation == Operation::script ? tab->top() : attempt.spot().frame);
  // The others ask the page something before their input.
  if (operation == Operation::hover || !attempt.sighting.aim.target)
    co_await tab->taken(scope, begun);
  co_return co_await operatePage(attempt);
}

Async<Delivery> Operator::operatePage(Attempt& attempt) {
  switch (attempt.action.operation) {
    case Operation::hover:
      return hover(attempt);
    case Operation::type:
      return attempt.action.append ? append(attempt) : type(attempt);
    case Operation::select:
      return select(attempt);
    case Operation::check:
    case Operation::uncheck:
      return setChecked(attempt);
    case Operation::press:
      return press(attempt);
    case Operation::scroll:
      return scroll(attempt);
    case Operation::drag:
      return drag(attempt);
    case Operation::upload:
      return upload(attempt);
    case Operation::script:
      return runScript(attempt);
    default:
      return click(attempt);
  }
}

Async<Delivery> Operator::operateWindow(Scope& scope, core::Action action, json::object route) {
  const Operation operation = action.operation;
  if (operation == Operation::new_tab) co_await tabs_.open(scope);
  if (operation == Operation::navigate) co_await tabs_.revive(scope);
  const TabPtr tab = tabs_.active();
  settling_.begin(tab, tab->top());

  if (operation == Operation::switch_tab || operation == Operation::close_tab) {
    const TabPtr named = tabNamed(action);
    if (!named) co_return withheld("That tab has closed.");
    if (operation == Operation::switch_tab) {
      tabs_.activate(named);
    } else {
      co_await tabs_.close(scope, named);
    }
  } else if (operation == Operation::reload) {
    co_return co_await navigate(scope, "Page.reload", json::object());
  } else if (route.contains("entryId")) {
    co_return co_await navigate(scope, "Page.navigateToHistoryEntry", route);
  } else if (operation == Operation::back) {
    // From the first page of a new tab, the way back is the tab that it came from.
    if (const TabPtr previous = tabs_.previous()) tabs_.activate(previous);
  } else if (!action.text.empty()) {
    route["url"] = action.text;
    co_return co_await navigate(scope, "Page.navigate", route);
  }
  co_return Delivery();
}

Async<Delivery> Operator::navigate(Scope& scope, std::string method, json::object params) {
  const std::string refusal = co_await startNavigation(scope, tabs_.active(), method, params);
  co_return refusal.empty() ? Delivery() : withheld(refusal);
}

Async<Delivery> Operator::answerDialog(Scope& scope, core::Action action) {
  const TabPtr tab = tabs_.active();
  if (!tab->dialog()) {
    // An alert is accepted as it opens.
    co_return commons_.episode.alerts.empty() ? withheld("The dialog has closed.") : Delivery();
  }
  const bool accept = action.operation == Operation::accept_dialog;
  const bool leaves = accept && tab->dialog()->type == "beforeunload";
  settling_.resume();
  const Reply answering = tab->answerDialog(accept, action.text);
  if (leaves && !tab->leaving()) tab->expectNavigation();
  co_await tab->taken(scope, answering);
  co_return Delivery();
}

}  // namespace jevbridge::browser
