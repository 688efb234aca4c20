#include "run/gate.hpp"

#include <fmt/ranges.h>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/redaction.hpp>
#include <jevbridge/core/risk/countdowns.hpp>
#include <jevbridge/core/risk/risk.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {

namespace {

using core::Operation;
using core::RiskKind;
using deciders::ActResult;

/// The site that the move's text would reach.
const std::string& destinationOf(const Run& run, const Move& move) {
  if (move.opensUrl()) return move.action.text;
  const std::string& frame = move.aim.surroundings.frameUrl;
  return frame.empty() ? run.session->page->url : frame;
}

std::optional<std::string> whyForbidden(const Run& run, const Move& move) {
  const std::string& destination = destinationOf(run, move);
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
  const std::string& destination = submitsValues ? around.formAction : destinationOf(run, move);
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
                                               move.aim.destination);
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
  if (question.riskKinds.empty() && !run.task.review) return question;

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
  if (move.action.operation == Operation::accept_dialog && page.dialog) {
    spot.name = spot.row = page.dialog->message;
    spot.inDialog = true;
  }
  // One dialog serves many rows, so it is known by the row that opened it.
  if (spot.inDialog && !run.session->lastRow.empty()) spot.row = run.session->lastRow;
  return spot;
}

/// The earlier action that this move would make again. Another written step is no repeat.
const Lock* lockOn(const Run& run, const Move& move, const core::Spot& spot) {
  for (const Lock& lock : run.session->locks) {
    const bool otherStep = move.intent.writtenStep != 0 && lock.runId == run.outcome.runId &&
                           lock.writtenStep != move.intent.writtenStep;
    if (otherStep) continue;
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

Ruling rule(const Run& run, const Move& move) {
  if (auto reason = whyForbidden(run, move)) return refused(ActResult::Kind::forbidden, *reason);
  const core::Control* activated =
      core::activated(move.action, move.aim.target, move.aim.surroundings);
  core::Risk risk = judge(run, move, activated);
  Ruling ruling;
  ruling.spot = spotFor(run, move, activated, risk.kinds);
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

  const char* fate = answer                 ? "was declined"
                     : run.task.askApproval ? "was not approved in time"
                                            : "needs approval";
  const std::string why = question.riskReasons.empty()
                              ? "every action is under review"
                              : fmt::to_string(fmt::join(question.riskReasons, "; "));
  const std::string what = question.targetDescription.empty()
                               ? question.textSummary.value_or("the page")
                               : question.targetDescription;
  const std::string reason = fmt::format("The {} on {} {} ({}), so it was not made.",
                                         core::nameOf(question.operation), what, fate, why);
  run.outcome.pendingAction = std::move(question);
  throw core::Stop(core::Status::stopped_by_approval, reason);
}

}  // namespace jevbridge::run
