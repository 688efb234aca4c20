#include "run/executor.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/ledger/sent.hpp>

namespace jevbridge::run {

namespace {

using browser::Aim;
using browser::Delivery;
using core::Operation;
using core::Phase;
using deciders::ActResult;

constexpr int maxWithheld = 3;

/// Why an action that commits to something has sent nothing; else empty.
std::string whyUnsent(const core::Observation& page) {
  // The browser's own validation moves the focus to the field at fault.
  const auto field = std::ranges::find_if(page.controls, [](const core::Control& control) {
    const bool unfilled = control.checked ? !*control.checked : control.value.empty();
    return control.focused && (control.invalid || (control.required && unfilled));
  });
  if (field == page.controls.end()) return "";
  return fmt::format("the form was not sent, as \"{}\" is not filled in rightly", field->name);
}

/// Names a write of `step` that may have arrived and got no answer; else empty.
std::string lostWriteOf(const Run& run, int step) {
  for (core::Sent::Entry& failure : run.session->window->sent().failures(step)) {
    if (failure.fate == core::Sent::Fate::refused) continue;
    failure.fault = run.session->perimeter->explained(failure.fault, failure.url);
    failure.url = run.shownUrl(failure.url);
    return failure.story();
  }
  return "";
}

/// Aiming has scrolled the target into view. It may be plain text, which no observation lists.
json::object aimOf(const Move& move) {
  json::object aim;
  if (move.aim.target) aim["target"] = core::toJson(move.aim.target->box);
  if (move.intent.writtenStep > 0) aim["writtenStep"] = move.intent.writtenStep;
  return aim;
}

}  // namespace

Async<> Executor::open(std::string url) {
  Session& session = *run_.session;
  core::Action action;
  action.operation = Operation::navigate;
  action.text = url;
  const TimePoint until = after(run_.task.stepTimeoutMs);
  Aim aim = co_await session.window->aim(run_.scope(), action, until);
  if (aim.refusal != Aim::Refusal::none) throw core::Stop(core::Status::blocked, aim.obstacle);
  session.window->sent().begin(0);
  const Delivery delivery = co_await session.window->dispatch(run_.scope(), action, std::move(aim));
  co_await session.window->settle(run_.scope(), browser::Patience::normal,
                                  after(run_.task.stepTimeoutMs));
  co_await observer_.refresh();
  if (auto refusal = observer_.collectNotices()) throw core::Stop(core::Status::blocked, *refusal);
  // A page that answers with an HTTP error is still a page to work on.
  const std::string& failure = session.page->failure;
  if (failure.starts_with("HTTP")) co_return;
  if (!failure.empty() || delivery.result != Delivery::Result::delivered) {
    throw core::runtimeError(fmt::format(
        "{} could not be opened: {}", url,
        failure.empty() ? session.perimeter->explained(delivery.detail, url) : failure));
  }
}

Async<ActResult> Executor::act(core::Action action, deciders::Intent intent) {
  Session& session = *run_.session;
  run_.scope().check();
  Move move{std::move(action), std::move(intent)};
  // The default limit is there to stop a model; written steps end by themselves.
  const bool limitWasSet =
      run_.task.maxSteps || run_.settings.maxSteps != core::Settings{}.maxSteps;
  if (move.isWritten() && !limitWasSet) run_.budget.allowStep();
  if (!move.intent.auxiliary) run_.budget.requireStep();
  session.hold->arm();
  const bool wrote = co_await observer_.letWritesOut();
  if (wrote || !session.page) co_await observer_.refresh();

  if (auto problem = fillIn(run_, move)) co_return ActResult{ActResult::Kind::forbidden, *problem};
  std::optional<Choice> chosen;
  if (!move.action.ref.empty()) chosen = Choice::of(session, move.action.ref);
  if (!move.action.ref.empty() && !chosen) {
    const ActResult unknown{ActResult::Kind::stale,
                            "The page has no control " + move.action.ref + "."};
    co_return co_await refuse(unknown);
  }

  std::optional<Ruling> approved;
  for (int withheld = 0;;) {
    Ruling ruling = co_await examine(move, chosen);
    if (ruling.refusal) co_return co_await refuse(*ruling.refusal);
    // While a person thinks the page can change, and then the question is a new one.
    if (ruling.needsPerson && !(approved && approved->covers(ruling))) {
      co_await observer_.show(aimOf(move));
      co_await askPerson(run_, ruling.question);
      approved = std::move(ruling);
      co_await observer_.refresh();
      continue;
    }
    const ActResult result = co_await dispatch(move, std::move(ruling));
    if (result.kind != ActResult::Kind::stale) co_return result;
    // The pointer's own arrival can shift the page. Nothing was pressed, so aim again.
    if (++withheld == maxWithheld) co_return co_await refuse(result);
  }
}

/// Aims the move, and rules on what is there now.
Async<Ruling> Executor::examine(Move& move, const std::optional<Choice>& chosen) {
  Session& session = *run_.session;
  if (move.action.operation != Operation::wait) {
    move.aim =
        co_await session.window->aim(run_.scope(), move.action, after(run_.task.stepTimeoutMs));
  }
  const auto& target = move.aim.target;
  if (move.action.operation == Operation::type && target && core::holdsSecret(*target) &&
      !move.intent.authored && session.vault.redacted(move.action.text) == move.action.text) {
    const bool stepsOwnText = move.isWritten() && !move.carriesText;
    session.vault.protect(move.action.text,
                          stepsOwnText ? session.startUrl : move.aim.surroundings.frameUrl);
  }
  if (move.aim.refusal != Aim::Refusal::none) {
    const bool gone = move.aim.refusal == Aim::Refusal::gone;
    co_return Ruling{
        ActResult{gone ? ActResult::Kind::stale : ActResult::Kind::obstructed, move.aim.obstacle}};
  }
  Ruling ruling = rule(run_, move);
  if (!ruling.refusal && chosen && target && !chosen->stillIs(*target, ruling.risky())) {
    ruling.refusal = {
        ActResult::Kind::stale,
        fmt::format("\"{}\" or its row has changed since it was seen.", chosen->control.name)};
  }
  co_return ruling;
}

Async<ActResult> Executor::refuse(ActResult refusal) {
  const std::uint64_t before = run_.session->page->fingerprint;
  run_.record("stale", {{"result", core::nameOf(refusal.kind)}, {"detail", refusal.detail}});
  co_await observer_.refresh();
  refusal.pageChanged = run_.session->page->fingerprint != before;
  co_return refusal;
}

/// Journals the action. If that throws, it is not in the history and does not happen.
core::HistoryEntry& Executor::begin(const Move& move, const Ruling& ruling) {
  Session& session = *run_.session;
  const auto safe = [&](const std::string& text) {
    return core::shortened(session.vault.redacted(text), 300);
  };
  core::HistoryEntry entry;
  entry.step = static_cast<int>(session.history.size()) + 1;
  entry.source = move.intent.source;
  entry.operation = move.action.operation;
  entry.kind = familyOf(entry.operation);
  entry.label = safe(ruling.question.actionLabel);
  if (const auto& target = move.aim.target) {
    entry.actionId = target->ref;
    entry.role = target->role;
    entry.label = safe(target->name);
    if (!target->context.empty()) entry.context = safe(target->context);
  }
  entry.url = session.vault.redacted(session.page->url);
  if (!move.shownText.empty()) entry.textSummary = safe(move.shownText);
  if (!move.action.valueName.empty()) entry.valueName = move.action.valueName;
  if (const std::string manner = mannerOf(move); !manner.empty()) entry.manner = safe(manner);
  entry.risk = ruling.question.risk;
  entry.riskKinds = ruling.question.riskKinds;
  if (ruling.risky() || ruling.needsPerson) entry.approved = true;
  entry.confidence = move.intent.confidence;
  entry.probability = move.intent.probability;
  entry.fingerprintBefore = fingerprintOf(*session.page);
  entry.startedAt = epochMilliseconds();
  entry.phases.push_back({Phase::dispatch_started, {}, true, entry.startedAt});

  if (ruling.risky()) {
    run_.record("risk", {{"step", entry.step},
                         {"riskKinds", core::toJson(entry.riskKinds)},
                         {"riskReasons", core::toJson(ruling.question.riskReasons)},
                         {"approvedBy", ruling.needsPerson ? "person" : "allowRisky"}});
  }
  json::object record = core::toObject(entry);
  if (move.intent.writtenStep > 0) record["writtenStep"] = move.intent.writtenStep;
  run_.record("execution", std::move(record));
  if (ruling.risky()) run_.journal->flushToDisk();
  return session.history.emplace_back(std::move(entry));
}

Async<ActResult> Executor::dispatch(Move move, Ruling ruling) {
  Session& session = *run_.session;
  const int step = static_cast<int>(session.history.size()) + 1;
  session.hold->expect({step, ruling.trust, ruling.question, ruling.spot, move.intent.writtenStep,
                        move.intent.exploring});
  begin(move, ruling);
  session.window->sent().begin(step);
  Delivery delivery;
  std::exception_ptr interruption;
  try {
    if (move.action.operation == Operation::wait) {
      co_await session.window->awaitChange(run_.scope(), after(move.action.timeoutMs));
    } else {
      delivery = co_await session.window->dispatch(run_.scope(), move.action, move.aim);
    }
    if (delivery.result != Delivery::Result::withheld) {
      remember(move, ruling);
      advance(Phase::dispatched);
      co_return co_await follow(ruling, delivery, move.intent);
    }
  } catch (const std::exception&) {
    interruption = std::current_exception();
  }

  if (!interruption) {
    session.history.pop_back();
    run_.record("execution_phase",
                {{"step", step}, {"phase", "preflight_failed"}, {"detail", delivery.detail}});
    co_return ActResult{ActResult::Kind::stale, delivery.detail};
  }
  core::HistoryEntry& entry = session.history.back();
  const bool arrived = entry.executionPhase != Phase::dispatch_started;
  if (!arrived) remember(move, ruling);
  if (entry.finishedAt == 0) {
    // Input that is known to have arrived is in doubt only if it commits to something.
    bool inDoubt = (!arrived && entry.operation != Operation::wait) || ruling.commits ||
                   !entry.riskKinds.empty();
    // What was held back is known not to have left.
    if (run_.outcome.pendingAction || session.hold->keptBack(step))
      inDoubt &= !lostWriteOf(run_, step).empty();
    if (session.hold->keptBack(step)) entry.error = "Its write was not approved, and was not sent.";
    entry.finishedAt = epochMilliseconds();
    if (inDoubt) {
      session.locks.push_back({ruling.spot, run_.outcome.runId, move.intent.writtenStep});
      advance(Phase::effect_uncertain, Failure::of(interruption).message);
    }
    run_.emit("step", {{"entry", core::toJson(entry)}});
  }
  std::rethrow_exception(interruption);
}

/// Waits for the action's effect and looks at what it left.
Async<ActResult> Executor::follow(Ruling ruling, Delivery delivery, deciders::Intent intent) {
  Session& session = *run_.session;
  const browser::Settlement settlement = co_await session.window->settle(
      run_.scope(), browser::Patience::normal, after(run_.task.stepTimeoutMs));
  co_await observer_.refresh();

  core::HistoryEntry& entry = session.history.back();
  entry.fingerprintAfter = fingerprintOf(*session.page);
  entry.pageChanged = entry.fingerprintAfter != entry.fingerprintBefore;
  entry.writes = session.window->sent().writesOf(entry.step);
  const std::string lostWrite = lostWriteOf(run_, entry.step);
  for (core::Write& write : entry.writes) write.url = run_.shownUrl(write.url);
  ActResult result{ActResult::Kind::done, delivery.detail, *entry.pageChanged};
  if (delivery.result == Delivery::Result::failed) result.kind = ActResult::Kind::failed;
  if (auto refusal = observer_.collectNotices()) {
    result.kind = ActResult::Kind::forbidden;
    result.detail = *refusal;
  } else if (intent.exploring && session.hold->keptBack(entry.step)) {
    result.kind = ActResult::Kind::forbidden;
    result.detail =
        fmt::format("\"{}\" tried to change something, which was not sent.", entry.label);
  } else if ((ruling.commits || !entry.riskKinds.empty()) && !lostWrite.empty()) {
    session.locks.push_back({ruling.spot, run_.outcome.runId, intent.writtenStep});
    result.kind = ActResult::Kind::uncertain;
    result.detail =
        fmt::format("\"{}\" may or may not have taken effect: {}.", entry.label, lostWrite);
    if (!session.page->failure.empty())
      result.detail += " The page shows " + session.page->failure + ".";
  }
  if (ruling.commits || !entry.writes.empty()) {
    run_.unsentForm = settlement.sentRequest ? "" : whyUnsent(*session.page);
  }
  if (!result.done()) entry.error = session.vault.redacted(result.detail);
  if ((run_.task.record || run_.settings.record) && !session.page->dialog) {
    entry.screenshot = co_await observer_.keepScreenshot(entry.step);
    if (!*entry.pageChanged) co_await observer_.show(json::object());
  }
  entry.finishedAt = epochMilliseconds();
  advance(result.kind == ActResult::Kind::uncertain ? Phase::effect_uncertain : Phase::observed,
          entry.error.value_or(""));
  run_.emit("step", {{"entry", core::toJson(entry)}});
  co_return result;
}

/// Notes what later actions and the verifier must know of one that may have arrived.
void Executor::remember(const Move& move, const Ruling& ruling) {
  Session& session = *run_.session;
  if (!move.intent.auxiliary) {
    run_.budget.countStep(rungOf(move.intent.source).steps);
    run_.stepsMade.insert(move.intent.writtenStep);
  }
  session.lastApproved = ruling.spot.kinds;
  session.lastTrust = ruling.trust;
  if (!ruling.spot.ref.empty() && !ruling.spot.inDialog) session.lastRow = ruling.spot.row;
  if (!ruling.spot.kinds.empty()) {
    session.locks.push_back({ruling.spot, run_.outcome.runId, move.intent.writtenStep});
  }
  const auto& target = move.aim.target;
  if (!target || target->form.empty()) return;
  if (move.carriesText) session.formsWithValues.insert(target->form);
  const Operation operation = move.action.operation;
  const bool edits = operation == Operation::type || operation == Operation::select ||
                     operation == Operation::upload || target->checked;
  if (edits) session.told.insert(target->ref);
  if (edits && std::ranges::any_of(move.aim.surroundings.fields, &core::Control::submits)) {
    run_.editedForm = target->form;
  } else if (!ruling.spot.ref.empty() && (target->submits || operation == Operation::press)) {
    run_.editedForm.clear();
  }
}

void Executor::advance(Phase phase, std::string detail) {
  core::HistoryEntry& entry = run_.session->history.back();
  entry.executionPhase = phase;
  entry.effectUncertain = phase == Phase::effect_uncertain;
  entry.phases.push_back({phase, std::move(detail), true, epochMilliseconds()});
  json::object record = core::toObject(entry.phases.back());
  record["step"] = entry.step;
  if (entry.pageChanged) record["pageChanged"] = *entry.pageChanged;
  if (entry.screenshot) record["screenshot"] = *entry.screenshot;
  run_.record("execution_phase", std::move(record));
}

}  // namespace jevbridge::run
