#include "deciders/steps/performer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "deciders/steps/dialogs.hpp"
#include "deciders/steps/repetition.hpp"
#include "deciders/steps/widgets.hpp"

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
};

constexpr auto manners = std::to_array<Manner>({
    {Verb::click, Operation::click, Use::point, PlainText::lastResort},
    {Verb::doubleClick, Operation::double_click, Use::point, PlainText::welcome},
    {Verb::rightClick, Operation::right_click, Use::point, PlainText::welcome},
    {Verb::hover, Operation::hover, Use::point, PlainText::welcome},
    {Verb::drag, Operation::drag, Use::point, PlainText::welcome},
    {Verb::scrollTo, Operation::scroll, Use::read, PlainText::welcome},
    {Verb::press, Operation::press, Use::read, PlainText::never},
    {Verb::type, Operation::type, Use::type, PlainText::never},
    {Verb::set, Operation::type, Use::set, PlainText::never},
    {Verb::select, Operation::select, Use::choose, PlainText::never},
    {Verb::check, Operation::check, Use::toggle, PlainText::never},
    {Verb::uncheck, Operation::uncheck, Use::toggle, PlainText::never},
    {Verb::upload, Operation::upload, Use::upload, PlainText::lastResort},
});

const Manner& mannerOf(Verb verb) {
  return *std::ranges::find(manners, verb, &Manner::verb);
}

}  // namespace

void Trail::noteEntry(const Control& field, core::ObservationPtr before) {
  form = field.form;
  // A list that stays open over several choices was opened by the first of them.
  if (!closingKeys.empty() && beforeEntry->cover == before->cover) before = beforeEntry;
  closingKeys = {"Tab"};
  // Escape would empty a search field, or close the dialog around the field.
  if (field.inputType != "search" && before->cover.empty()) closingKeys.emplace_back("Escape");
  beforeEntry = std::move(before);
}

Use useFor(Verb verb) {
  return mannerOf(verb).use;
}

Query Performer::query() const {
  const Manner& manner = mannerOf(step_.verb);
  return {*step_.target,
          manner.use,
          step_.ifShown ? PlainText::never : manner.plainText,
          trail_->form,
          step_.verb == Verb::scrollTo,
          step_.ifShown};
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
  if (!step_.ifShown || locator.obstructed()) throw locator.failure();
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
  if (coveredAnyway || page->cover != trail_->beforeEntry->cover) co_return false;
  const std::string key = trail_->closingKeys.back();
  trail_->closingKeys.pop_back();
  const Hand aside = hand_.aside();
  const ActResult result = co_await aside.act(Operation::press, "", key);
  co_return result.done();
}

Async<Attempt> Performer::attempt(Control control) {
  const Operation operation = mannerOf(step_.verb).operation;
  if (operation == Operation::type || operation == Operation::select)
    co_return co_await enter(control);
  if (operation == Operation::drag) co_return co_await drag(control);
  // A control that shows no state can only be clicked, which might as well turn it on.
  if (operation == Operation::uncheck && !core::isToggle(control) && !control.selected) {
    co_return Attempt(Kind::obstructed,
                      fmt::format("\"{}\" is not checked, nor a checkbox", control.name));
  }
  const ActResult result = co_await hand_.enter(operation, control.ref, input_);
  if (result.done() && operation == Operation::check && !core::isToggle(control) &&
      !control.selected && !result.pageChanged) {
    co_return Attempt(
        Kind::failed,
        fmt::format("\"{}\" is no checkbox, and a click changed nothing", control.name));
  }
  if (!result.done()) co_return Attempt(result);
  trail_->closingKeys.clear();
  if (core::takesValue(control)) {
    trail_->form = control.form;
  } else if (operation == Operation::click && control.submits) {
    trail_->form.clear();
  }
  co_return Attempt(result);
}

Async<Attempt> Performer::enter(Control control) {
  Entry entry = Entry::type;
  if (step_.verb != Verb::type) entry = step_.verb == Verb::select ? Entry::choose : Entry::fill;
  const auto before = co_await hand_.look();
  const Attempt outcome = co_await enterValue(hand_, control, input_, entry);
  if (outcome.done()) trail_->noteEntry(control, before);
  co_return outcome;
}

Async<Attempt> Performer::drag(Control control) {
  const Query place{*step_.destination, Use::drop, PlainText::welcome};
  Locator locator(hand_, place, Search::Reach::wait);
  const auto found = co_await locator.next();
  if (found.empty()) throw locator.failure();
  const core::Action action{
      .operation = Operation::drag, .ref = control.ref, .toRef = found[0].ref};
  co_return Attempt(co_await hand_.act(action));
}

Async<> Performer::selectAnywhere() {
  const auto page = co_await hand_.look();
  const core::Target option{.name = input_.text};
  core::Controls lists = core::pointersTo(page->controls);
  core::keepBest(lists, [&](const Control* list) {
    const auto found = core::matchOptions(list->options, input_.text);
    if (found.empty() || core::isBehindCover(*list, *page)) return core::Closeness::none;
    return core::Phrase(input_.text).closenessTo(list->options[found[0]].label);
  });
  if (lists.empty() || core::matchTarget(*page, option, Use::point).certain) {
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
