#include "run/gate.hpp"

#include <fmt/ranges.h>

#include <jevbridge/core/codec.hpp>
#include <jevbridge/core/risk.hpp>
#include <jevbridge/core/secrets.hpp>
#include <jevbridge/core/url.hpp>

namespace jevbridge::run {

namespace {

using core::Operation;
using core::RiskKind;
using deciders::ActResult;

bool opensUrl(const core::Action& action) {
  return action.operation == Operation::navigate || action.operation == Operation::new_tab;
}

/// The site that the move's text would reach.
const std::string& destinationOf(const Run& run, const Move& move) {
  if (opensUrl(move.action)) return move.action.text;
  const std::string& frame = move.aim.surroundings.frameUrl;
  return frame.empty() ? run.session->page->url : frame;
}

std::optional<std::string> whyForbidden(const Run& run, const Move& move) {
  const std::string& destination = destinationOf(run, move);
  if (opensUrl(move.action) && !destination.empty()) {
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
    question.formValues.push_back(field.name + ": " + field.value);
  }
  // The sum may stand anywhere on the page, and a purchase is approved only at that sum.
  const bool purchase = question.riskKinds.contains(RiskKind::purchase);
  question.amounts = core::amountsIn(fmt::format("{}\n{}\n{}", question.targetDescription,
                                                 around.text, purchase ? page.text : ""));
  std::set<std::string> listed;
  std::erase_if(question.amounts, [&](const auto& sum) { return !listed.insert(sum).second; });
  return question;
}

}  // namespace

bool Ruling::sameAs(const Ruling& other) const {
  const auto binding = [](const core::Approval& q) {
    return std::tie(q.url, q.ref, q.targetDescription, q.riskKinds, q.formValues, q.amounts);
  };
  return binding(question) == binding(other.question);
}

Ruling rule(const Run& run, const Move& move) {
  Ruling ruling;
  if (auto reason = whyForbidden(run, move)) {
    ruling.refusal = {ActResult::Kind::forbidden, *std::move(reason)};
    return ruling;
  }
  const auto& around = move.aim.surroundings;
  const core::Control* activated = core::activated(move.action, move.aim.target, around);
  ruling.question = describe(run, move, activated, judge(run, move, activated));
  const core::RiskKinds& kinds = ruling.question.riskKinds;

  // A dialog belongs to the action that opened it, which is what was approved and locked.
  const bool answersDialog = move.action.operation == Operation::accept_dialog;
  core::RiskKinds commits = kinds;
  commits.erase(RiskKind::offsite);
  commits.erase(RiskKind::script);
  ruling.spot = core::spotOf(ruling.question.url, activated, around, commits);
  if (answersDialog) ruling.spot.name = ruling.spot.row = ruling.question.actionLabel;
  ruling.spot.inDialog |= answersDialog;

  const bool confirmsApproved = answersDialog && !run.session->lastApproved.empty();
  const bool locks = activated || (!commits.empty() && !confirmsApproved);
  for (const Lock& lock : run.session->locks) {
    if (!locks || !core::repeats(lock.spot, ruling.spot)) continue;
    const bool written = move.intent.writtenStep != 0;
    if (written && lock.runId == run.outcome.runId && lock.writtenStep != move.intent.writtenStep) {
      continue;
    }
    const bool byModel =
        move.intent.source == core::Source::jev || move.intent.source == core::Source::agent;
    if (byModel || lock.runId == run.outcome.runId) {
      ruling.refusal = {ActResult::Kind::locked,
                        fmt::format("\"{}\" was already done in this session, and is not repeated.",
                                    ruling.question.actionLabel)};
      return ruling;
    }
    ruling.question.repeat = true;
  }
  if (ruling.question.repeat) {
    ruling.question.riskReasons.emplace_back("it was already done once in this session");
  }
  const bool allowed = std::ranges::all_of(kinds, [&](RiskKind kind) {
    return run.task.allowRisky.contains(kind) ||
           (answersDialog && run.session->lastApproved.contains(kind));
  });
  ruling.needsPerson = !allowed || ruling.question.repeat ||
                       (run.task.review && move.action.operation != Operation::wait);
  return ruling;
}

Async<> askPerson(Run& run, core::Approval question) {
  const std::optional<bool> answer = co_await run.ask(question);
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
