#include "deciders/jev/decision.hpp"

#include <algorithm>

#include "deciders/jev/filling.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Operation;

bool pressesEnter(const Move& move) {
  return move.action.operation == Operation::press && move.action.text == "Enter";
}

bool submitsForm(const Move& move) {
  if (!move.target) return false;
  return pressesEnter(move) || (move.action.operation == Operation::click && move.target->submits);
}

bool maySubmit(const Move& move) {
  return submitsForm(move) ||
         (move.target && move.action.operation == Operation::click && !isPicker(*move.target) &&
          core::hasRole(*move.target, "button clickable link"));
}

/// Only the action that commits takes the model's judgement of the risk, not those leading to it.
bool mayCommit(const Move& move) {
  switch (move.action.operation) {
    case Operation::click:
    case Operation::double_click:
      return move.target && !isPicker(*move.target) && !core::takesValue(*move.target) &&
             !core::hasRole(*move.target, "tab option");
    case Operation::press:
      return move.action.text != "Escape" && !move.action.text.starts_with("Arrow");
    case Operation::drag:
    case Operation::accept_dialog:
      return true;
    default:
      return false;
  }
}

}  // namespace

Async<std::optional<Verdict>> Decision::putIn(std::vector<Entry> entries) {
  const Filling filling = co_await enter(scene_, std::move(entries));
  aftermath_.listIsOpen = filling.openedList;
  co_return filling.verdict;
}

Async<std::optional<Verdict>> Decision::fillForm(std::vector<Entry> entries, Move move) {
  const auto hasEntry = [&](const Control& field) {
    return std::ranges::any_of(entries,
                               [&](const Entry& each) { return each.field.ref == field.ref; });
  };
  std::vector<Control> open;
  if (move.sure && move.kind == Move::Kind::fill && move.target && !hasEntry(*move.target))
    open.push_back(*move.target);
  for (const Entry& entry : entries) {
    if (entry.lacksText) open.push_back(entry.field);
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.lacksText; });
  if (const auto verdict = co_await putIn(entries)) co_return verdict;

  // What has gone in may have taken the other fields away, or changed them.
  const core::ObservationPtr filled = scene_.driver.page();
  for (Control& field : open) {
    const Control* now = filled->find(field.ref);
    if (!now) co_return Verdict();
    field = *now;
  }
  if (!open.empty()) {
    const std::vector<Entry> found = co_await entriesFor(scene_, open);
    if (const auto verdict = co_await putIn(found)) co_return verdict;
    entries.insert(entries.end(), found.begin(), found.end());
  }
  for (const Control& field : open) {
    if (takesText(field) && !hasEntry(field)) co_return needsValue(scene_, field);
  }
  if (entries.empty()) co_return std::nullopt;

  const Control lastField = entries.back().field;
  const core::ObservationPtr page = co_await scene_.driver.look(Look::latest);
  const std::optional<Move> next = moveAfterForm(*page, lastField, move);
  if (!next) co_return Verdict();
  co_return co_await make(*next);
}

/// The model answered before the fields were filled, so its click stands only if filling them
/// brought no surprise, left nothing open, and the click commits to nothing.
std::optional<Move> Decision::moveAfterForm(const core::Observation& page, const Control& lastField,
                                            const Move& chosen) const {
  const Choice& choice = answers_.choice(ask::clickAfterForm.id);
  if (scene_.partial || answers_.belief(ask::risk) >= threshold::harmless) return std::nullopt;
  Move move{.kind = Move::Kind::act, .sure = true};
  if (choice.picks(threshold::clickAfterForm)) {
    const bool entersText = choice.label == option::enter.label;
    move.action.ref = entersText ? lastField.ref : choice.label;
    if (entersText)
      move.action = {.operation = Operation::press, .ref = lastField.ref, .text = "Enter"};
    move.probability = choice.probability;
    move.confidence = choice.confidence;
  } else if (chosen.sure && submitsForm(chosen)) {
    move = chosen;
  } else {
    return std::nullopt;
  }
  move.target = page.find(move.action.ref);
  if (!move.target || move.target->disabled || move.target->form != lastField.form ||
      (pressesEnter(move) && !move.target->editable)) {
    return std::nullopt;
  }
  if (isPicker(*move.target)) {
    return scene_.progress.isSettled(move.target->ref) ? std::nullopt : std::optional(move);
  }
  const bool grew =
      std::ranges::any_of(core::newControls(page, *scene_.page), [&](const Control* control) {
        return control->form == lastField.form && core::takesValue(*control);
      });
  if (grew || !isComplete(page, lastField.form, scene_.progress)) return std::nullopt;
  return move;
}

/// A form is not sent without a value that it requires, or one that did not go in.
Async<std::optional<Verdict>> Decision::holdBack(Move move) {
  if (!submitsForm(move)) co_return std::nullopt;
  const core::ObservationPtr page = co_await scene_.driver.look(Look::latest);
  const std::string form = move.target->form;
  for (const Misfit& misfit : scene_.progress.misfits()) {
    const Control* field = page->find(misfit.ref);
    if (field && field->form == form) co_return misfitVerdict(*page, misfit);
  }
  const Control* missing = form.empty() ? nullptr : missingField(*page, *move.target);
  if (!missing || !scene_.progress.hasUnsubmitted()) co_return std::nullopt;
  const std::vector<Control> needed(1, *missing);
  std::vector<Entry> entries = co_await entriesFor(scene_, needed);
  if (std::ranges::none_of(entries,
                           [&](const Entry& each) { return each.field.ref == missing->ref; }))
    co_return needsValue(scene_, *missing);
  co_return (co_await putIn(std::move(entries))).value_or(Verdict());
}

Async<std::optional<Verdict>> Decision::answerPrompt(core::Action& action, Intent& intent) {
  const Control prompt{.role = "prompt", .name = scene_.page->dialog->message, .editable = true};
  const std::vector<Control> needed(1, prompt);
  const std::vector<Entry> entries = co_await entriesFor(scene_, needed);
  if (entries.empty()) co_return needsValue(scene_, prompt);
  const Entry& entry = entries.front();
  action.valueName = entry.input.name;
  if (entry.input.name.empty()) action.text = entry.input.text;
  intent.authored = entry.intent.authored;
  scene_.progress.place(entry.input, prompt);
  co_return std::nullopt;
}

Intent Decision::intentFor(const Move& move) const {
  Intent intent{
      .source = core::Source::jev, .confidence = move.confidence, .probability = move.probability};
  if (!mayCommit(move) || answers_.belief(ask::risk) < threshold::risk) return intent;
  const Choice& kind = answers_.choice(ask::riskKind.id);
  for (const auto& risk : option::risks) {
    if (risk.wording.label != kind.label) continue;
    (kind.sure(threshold::riskKind) ? intent.judgedRisk : intent.suspectedRisk).insert(risk.kind);
  }
  return intent;
}

Async<Verdict> Decision::make(Move move) {
  if (move.target && move.target->role == "canvas") {
    co_return yield(core::Status::blocked, "unsupported_page",
                    "The next step is on a canvas, which the System One model cannot see.");
  }
  if (const auto verdict = co_await holdBack(move)) co_return *verdict;
  Intent intent = intentFor(move);
  if (move.action.operation == Operation::accept_dialog && scene_.page->dialog->type == "prompt") {
    if (const auto verdict = co_await answerPrompt(move.action, intent)) co_return *verdict;
  }
  const ActResult result = co_await scene_.driver.act(move.action, intent);
  const core::ObservationPtr page = co_await scene_.driver.look(Look::latest);
  Progress& progress = scene_.progress;
  if (result.done() && result.pageChanged && maySubmit(move)) {
    progress.activated(*move.target, submitsForm(move), *scene_.page);
  }
  progress.catchUp(scene_.driver, *page);

  if (auto verdict = finalVerdict(result)) co_return *verdict;
  if (result.kind == ActResult::Kind::stale || move.action.operation == Operation::wait) {
    co_return Verdict();
  }
  if (!result.done() || !result.pageChanged) {
    progress.rest(move.action.operation, subjectOf(move.action));
  }
  if (!result.done()) {
    aftermath_.notes.push_back(fmt::format(say::refused,
                                           move.target ? nameControl(*move.target) : move.label,
                                           core::shortened(result.detail, bound::noteBytes)));
  }
  // Pending values belong to the whole task, so they do not hold up a part of it.
  const bool mayBeLast = scene_.partial || (mayCommit(move) && !page->dialog &&
                                            page->cover.empty() && !progress.hasPendingWork());
  aftermath_.expectsDone = mayBeLast && result.done() && result.pageChanged &&
                           answers_.belief(ask::lastAction) >= threshold::lastAction;
  co_return Verdict();
}

}  // namespace jevbridge::deciders::jev
