#include "run/gate.hpp"

#include <fmt/ranges.h>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/redaction/redaction.hpp>
#include <jevbridge/core/risk/countdowns.hpp>
#include <jevbridge/core/risk/risk.hpp>
#include <jevbridge/core/task/advice.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {

namespace {

using core::Operation;
using core::RiskKind;
using deciders::ActResult;

/// A document knows nothing of the card fields in its frames, nor of the dialog around its own.
void joinFrames(browser::Aim& aim, const core::Observation& page) {
  core::Surroundings& around = aim.surroundings;
  for (const auto& prefix : around.frames) {
    std::ranges::copy_if(page.controls, std::back_inserter(around.fields), [&](const auto& field) {
      return field.ref.starts_with(prefix) && field.inputType != "password" &&
             core::holdsSecret(field);
    });
  }
  const bool inFrame = aim.target && aim.target->ref.starts_with('f');
  if (inFrame && around.dialogText.empty() && !page.cover.empty())
    around.dialogText = page.cover + "\n" + around.text;
}

/// The site that the move's text would reach.
const std::string& addressReachedBy(const Run& run, const Move& move) {
  if (move.opensUrl()) return move.action.text;
  const std::string& frame = move.aim.surroundings.frameUrl;
  return frame.empty() ? run.session->page->url : frame;
}

std::optional<std::string> whyForbidden(const Run& run, const Move& move) {
  const std::string& destination = addressReachedBy(run, move);
  if (move.opensUrl() && !destination.empty()) {
    if (auto refusal = run.session->perimeter->refusal(destination)) return refusal;
  }
  const auto& target = move.aim.target;
  if (move.action.operation == Operation::type && move.intent.authored && target &&
      core::holdsSecret(*target)) {
    return fmt::format("\"{}\" takes a credential, which only the caller can supply.",
                       target->name);
  }
  return run.session->vault.refusal(move.action.text, destination);
}

void judgeOffsite(const Run& run, const Move& move, const core::Control* activated,
                  core::Risk& risk) {
  const auto& around = move.aim.surroundings;
  const bool submitsValues = activated && (activated->submits || activated->editable) &&
                             !around.formAction.empty() &&
                             run.session->formsWithValues.contains(activated->form);
  if (!move.carriesText && !submitsValues) return;
  const std::string& destination = submitsValues ? around.formAction : addressReachedBy(run, move);
  if (run.session->perimeter->isHome(destination)) return;
  // A secret's own domains are allowed by name.
  const core::Input* input = core::findInput(run.inputs, move.action.valueName);
  if (input && input->kind == core::Input::Kind::secret) return;
  risk.add(RiskKind::offsite,
           fmt::format("it carries text to {}, which is neither the start site nor allowed by name",
                       core::hostOf(destination)));
}

core::Risk judge(const Run& run, const Move& move, const core::Control* activated) {
  const auto& dialog = run.session->page->dialog;
  const bool accepts = move.action.operation == Operation::accept_dialog && dialog;
  core::Risk risk = accepts ? core::assessDialog(*dialog)
                            : core::assessRisk(move.action, move.aim.target, move.aim.surroundings,
                                               move.aim.destination, run.session->told);
  if (activated || accepts || move.action.at) {
    const auto& intent = move.intent;
    for (const RiskKind kind : intent.judgedRisk)
      risk.add(kind, "the model judged that it commits");
    if (risk.kinds.empty()) {
      for (const RiskKind kind : intent.suspectedRisk)
        risk.add(kind, "the model judged that it commits");
    }
  }
  judgeOffsite(run, move, activated, risk);
  return risk;
}

core::Approval describe(const Run& run, const Move& move, const core::Control* activated,
                        core::Risk risk) {
  const core::Observation& page = *run.session->page;
  const auto& around = move.aim.surroundings;
  const core::Control* target = activated         ? activated
                                : move.aim.target ? &*move.aim.target
                                                  : nullptr;
  core::Approval question;
  question.source = move.intent.source;
  question.operation = move.action.operation;
  question.url = page.url;
  if (!move.shownText.empty()) question.textSummary = move.shownText;
  if (target) {
    const core::Mention mention = core::mentionOf(*target);
    question.ref = target->ref;
    question.actionLabel = target->name;
    question.targetDescription = fmt::format("{} \"{}\"", target->role, target->name);
    if (!mention.context.empty()) question.targetDescription += " in \"" + mention.context + "\"";
  } else if (page.dialog) {
    question.actionLabel = page.dialog->message;
    question.targetDescription = fmt::format("{} \"{}\"", page.dialog->type, page.dialog->message);
  }
  question.risk = risk.kinds.empty() ? "low" : "high";
  question.riskKinds = std::move(risk.kinds);
  question.riskReasons = std::move(risk.reasons);
  if (question.riskKinds.empty() && !run.task.review && risk.known != core::Risk::Known::unknown)
    return question;

  for (const auto& field : around.fields) {
    if (field.checked.value_or(false)) question.formValues.push_back(field.name + ": checked");
    if (field.checked || field.value.empty()) continue;
    const std::string_view shown =
        core::holdsSecret(field) ? core::redactedMark : std::string_view(field.value);
    question.formValues.push_back(fmt::format("{}: {}", field.name, shown));
  }
  // The sum may stand anywhere on the page, and a purchase is approved only at that sum.
  const bool purchase = question.riskKinds.contains(RiskKind::purchase);
  question.amounts = core::amountsIn(fmt::format("{}\n{}\n{}", question.targetDescription,
                                                 around.text, purchase ? page.text : ""));
  std::set<std::string> listed;
  std::erase_if(question.amounts, [&](const auto& sum) { return !listed.insert(sum).second; });
  return question;
}

core::Spot spotFor(const Run& run, const Move& move, const core::Control* activated,
                   core::RiskKinds kinds) {
  const core::Observation& page = *run.session->page;
  kinds.erase(RiskKind::offsite);
  kinds.erase(RiskKind::script);
  core::Spot spot = core::spotOf(page.url, activated, move.aim.surroundings, std::move(kinds));
  spot.confirms = !spot.kinds.empty() && core::asksToConfirm(move.aim.surroundings);
  if (spot.kinds.contains(RiskKind::delete_) && !spot.confirms) {
    // The question may stand far above its button, over a list of all that would go.
    const core::Phrases text(core::utf8Prefix(page.text, 4000));
    spot.confirms = text.has(core::words::askingIfSure) && !text.has(core::words::again);
  }
  if (move.action.operation == Operation::accept_dialog && page.dialog) {
    spot.name = spot.row = page.dialog->message;
    spot.inDialog = true;
  }
  // One dialog serves many rows, so it is known by the row that opened it.
  if (spot.inDialog && !run.session->lastRow.empty()) spot.row = run.session->lastRow;
  return spot;
}

/// The last action sent nothing, and only turned its own control into a question.
bool confirmsInPlace(const Session& session, const core::Spot& done, const core::Spot& next) {
  if (done.ref != next.ref || done.name == next.name || session.history.empty()) return false;
  const core::HistoryEntry& last = session.history.back();
  return last.actionId == next.ref && !last.effectUncertain && !session.window->talksOverSocket() &&
         session.window->sent().writesOf(last.step).empty() &&
         core::Phrases(next.name).has(core::words::askingOnceMore);
}

/// The earlier action that this move would make again. Another written step is no repeat.
const Lock* lockOn(const Run& run, const Move& move, const core::Spot& spot) {
  for (const Lock& lock : run.session->locks) {
    const bool otherStep = move.intent.writtenStep != 0 && lock.runId == run.outcome.runId &&
                           lock.writtenStep != move.intent.writtenStep;
    if (otherStep || confirmsInPlace(*run.session, lock.spot, spot)) continue;
    core::Spot now = spot;
    for (const auto text : {&core::Spot::name, &core::Spot::row}) {
      if (core::onlyTimePassed(lock.spot.*text, now.*text, millisecondsSince(lock.madeAt))) {
        now.*text = lock.spot.*text;
      }
    }
    if (core::repeats(lock.spot, now)) return &lock;
  }
  return nullptr;
}

Trust trustIn(const Run& run, const Move& move, const core::Risk& risk, const core::Spot& spot) {
  using Known = core::Risk::Known;
  // A dialog belongs to the action that opened it.
  const bool goesOn = spot.inDialog && !run.session->lastApproved.empty();
  if (!risk.kinds.empty() || goesOn) return Trust::approved;
  if (risk.known == Known::navigates) return Trust::navigates;
  const auto& dialog = run.session->page->dialog;
  const bool accepts = move.action.operation == Operation::accept_dialog && dialog;
  const bool ordinary =
      accepts && dialog->type != "confirm" && run.session->lastTrust != Trust::unknown;
  // Under review a person has seen the action itself.
  return risk.known == Known::harmless || ordinary || run.task.review ? Trust::harmless
                                                                      : Trust::unknown;
}

/// Why a read-only run cannot make the move at all; else null.
const char* whyNotReadOnly(const Run& run, const Ruling& ruling) {
  if (!ruling.spot.kinds.empty()) return "";
  if (ruling.trust == Trust::navigates || !run.session->window->talksOverSocket()) return nullptr;
  return "the page talks over a socket, where no write can be held";
}

[[noreturn]] void stopAt(Run& run, core::Approval question, std::string_view fate) {
  const std::string why = question.riskReasons.empty()
                              ? "every action is under review"
                              : fmt::to_string(fmt::join(question.riskReasons, "; "));
  const std::string action =
      fmt::format("{} on {}", core::nameOf(question.operation),
                  question.targetDescription.empty() ? question.textSummary.value_or("the page")
                                                     : question.targetDescription);
  const auto& request = question.request;
  const std::string reason =
      request ? fmt::format("The write {} {}, from the {}, {} ({}), so it was not sent.",
                            request->method, request->url, action, fate, why)
              : fmt::format("The {} {} ({}), so it was not made.", action, fate, why);
  run.outcome.pendingAction = std::move(question);
  if (run.outcome.verification.verified) run.outcome.verification = {};
  throw core::Stop(core::Status::stopped_by_approval, reason);
}

Ruling refused(ActResult::Kind kind, std::string reason) {
  return {ActResult{kind, std::move(reason)}};
}

}  // namespace

bool Ruling::covers(const Ruling& later) const {
  const auto binding = [](const core::Approval& q) {
    return std::tie(q.url, q.ref, q.riskKinds, q.formValues, q.amounts);
  };
  return binding(question) == binding(later.question) &&
         core::onlyTimePassed(question.targetDescription, later.question.targetDescription,
                              millisecondsSince(madeAt));
}

Ruling rule(Run& run, Move& move) {
  joinFrames(move.aim, *run.session->page);
  if (auto reason = whyForbidden(run, move)) return refused(ActResult::Kind::forbidden, *reason);
  const core::Control* activated =
      core::activated(move.action, move.aim.target, move.aim.surroundings);
  core::Risk risk = judge(run, move, activated);
  Ruling ruling;
  ruling.spot = spotFor(run, move, activated, risk.kinds);
  ruling.trust = trustIn(run, move, risk, ruling.spot);
  const std::string& label = activated ? activated->name : ruling.spot.name;
  if (!ruling.spot.kinds.empty() && move.action.operation == Operation::double_click) {
    return refused(ActResult::Kind::forbidden,
                   fmt::format("A double click would do \"{}\" twice; click it once.", label));
  }
  // A dialog belongs to the action that opened it, which is what was approved and locked.
  const bool answersDialog = move.action.operation == Operation::accept_dialog;
  const bool confirmsApproved = answersDialog && !run.session->lastApproved.empty();
  ruling.commits =
      !ruling.spot.kinds.empty() || confirmsApproved || (activated && activated->submits);

  const bool lockable = activated || (!ruling.spot.kinds.empty() && !confirmsApproved);
  const Lock* lock = lockable ? lockOn(run, move, ruling.spot) : nullptr;
  if (lock) {
    if (rungOf(move.intent.source).isModel() || lock->runId == run.outcome.runId) {
      return refused(
          ActResult::Kind::locked,
          fmt::format("\"{}\" was already done in this session, and is not repeated.", label));
    }
    risk.kinds.insert(lock->spot.kinds.begin(), lock->spot.kinds.end());
    risk.reasons.emplace_back("it was already done once in this session");
  }
  ruling.question = describe(run, move, activated, std::move(risk));
  ruling.question.repeat = lock != nullptr;
  if (const char* why = run.task.readOnly ? whyNotReadOnly(run, ruling) : nullptr) {
    auto& reasons = ruling.question.riskReasons;
    reasons.emplace(reasons.begin(), core::readOnlyReason);
    if (*why != '\0') reasons.emplace_back(why);
    if (!ruling.risky()) ruling.question.riskKinds = {RiskKind::write};
    ruling.question.risk = "high";
    stopUnasked(run, std::move(ruling.question));
  }
  const core::RiskKinds& kinds = ruling.question.riskKinds;
  const bool allowed = std::ranges::all_of(kinds, [&](RiskKind kind) {
    return run.task.allowRisky.contains(kind) ||
           (answersDialog && run.session->lastApproved.contains(kind));
  });
  ruling.needsPerson = !allowed || ruling.question.repeat ||
                       (run.task.review && move.action.operation != Operation::wait);
  return ruling;
}

Async<> askPerson(Run& run, core::Approval question) {
  std::optional<bool> answer;
  std::exception_ptr failure;
  Sessions::lend(*run.session);
  try {
    answer = co_await run.ask(question);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  co_await run.services.sessions.reclaim(run.scope(), *run.session);
  if (failure) std::rethrow_exception(failure);
  if (answer.value_or(false)) co_return;

  stopAt(run, std::move(question),
         answer                 ? "was declined"
         : run.task.askApproval ? "was not approved in time"
                                : "needs approval");
}

void stopUnasked(Run& run, core::Approval question) {
  run.stamp(question);
  run.recordAnswer(question, std::nullopt);
  stopAt(run, std::move(question), run.task.readOnly ? "is not allowed" : "needs approval");
}

}  // namespace jevbridge::run
