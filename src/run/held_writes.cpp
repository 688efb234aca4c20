#include "run/held_writes.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/risk/calls.hpp>
#include <jevbridge/core/task/advice.hpp>

#include "run/gate.hpp"
#include "run/guard/hold.hpp"

namespace jevbridge::run {

bool isConfidential(const core::RequestField& field) {
  const std::size_t digits = core::digitsOf(field.value).size();
  const bool cardNumber = digits >= 14 && digits <= 19 &&
                          field.value.find_first_not_of("0123456789 ") == std::string::npos;
  return cardNumber || core::looksSecret(field.name) ||
         core::detail::Identifier(field.name).has(core::words::api::nonces);
}

namespace {

core::HeldRequest shownRequest(const Vault& vault, const core::Request& request) {
  constexpr std::size_t mostFields = 40;
  constexpr std::size_t longestText = 300;
  const auto shown = [&](const std::string& text) {
    return core::shortened(core::wellFormed(vault.redacted(text)), longestText);
  };
  core::HeldRequest held{request.method, shown(core::withoutCredentials(request.url))};
  for (const auto& field : core::bodyFieldsOf(request.body)) {
    const std::string name = field.name.empty() ? "body" : shown(field.name);
    if (held.fields.size() >= mostFields && !held.fields.contains(name)) {
      held.fields["…"] = "more fields";
      break;
    }
    std::string& value = held.fields[name];
    if (!value.empty()) value += ", ";
    value = shown(value.append(isConfidential(field) ? core::redactedMark : field.value));
  }
  return held;
}

core::Approval questionAbout(const Run& run, const Hold::Write& write) {
  core::Approval question = write.cause.question;
  question.risk = "high";
  question.riskKinds = write.kinds;
  question.riskReasons.clear();
  if (write.readOnly) question.riskReasons.emplace_back(core::readOnlyReason);
  for (const core::RiskKind kind : write.kinds) {
    const char* plain =
        write.cause.trust == Trust::unknown
            ? "nothing shows the control to be harmless, and a write may hide a purchase"
            : "its request is no ordinary save, and a write may hide a purchase";
    if (kind == core::RiskKind::write && write.readOnly) continue;
    question.riskReasons.emplace_back(kind == core::RiskKind::delete_    ? "its request deletes"
                                      : kind == core::RiskKind::purchase ? "its request pays"
                                      : kind == core::RiskKind::send     ? "its request sends"
                                                                         : plain);
  }
  question.request = shownRequest(run.session->vault, write.request);
  return question;
}

/// No approval would take a form to a page that the boundary refuses.
void stopIfOutOfBounds(const Run& run, const Hold::Write& write) {
  if (write.request.type != "Document") return;
  if (const auto why = run.session->perimeter->refusal(write.request.url))
    throw core::Stop(core::Status::blocked, *why);
}

/// From here on its action counts as a risky one that was made.
void noteApproved(Run& run, const Hold::Write& write, const char* approver) {
  Session& session = *run.session;
  const Deed& cause = write.cause;
  const core::Approval question = questionAbout(run, write);
  core::HistoryEntry& entry = session.history.at(cause.step - 1);
  entry.risk = "high";
  entry.riskKinds.insert(write.kinds.begin(), write.kinds.end());
  entry.approved = true;
  core::Spot spot = cause.spot;
  spot.kinds = write.kinds;
  spot.kinds.erase(core::RiskKind::write);
  if (!spot.kinds.empty()) session.locks.push_back({spot, run.outcome.runId, cause.writtenStep});
  run.record("risk", {{"step", cause.step},
                      {"riskKinds", core::toJson(write.kinds)},
                      {"riskReasons", core::toJson(question.riskReasons)},
                      {"request", core::toJson(*question.request)},
                      {"approvedBy", approver}});
  if (run.journal) run.journal->flushToDisk();
}

}  // namespace

Async<bool> answerHeldWrites(Run& run) {
  const std::shared_ptr<Hold> hold = run.session ? run.session->hold : nullptr;
  if (!hold || !run.acts) co_return false;
  for (bool released = false;; released = true) {
    co_await hold->catchUp(run.scope());
    for (const auto& write : hold->takeAllowed()) noteApproved(run, write, "allowRisky");
    for (const auto& request : hold->takeDropped())
      run.note(
          fmt::format("The page's own {} was not sent, as {}.", request, core::readOnlyReason));
    if (const auto refused = hold->takeRefused()) {
      hold->decline();
      stopIfOutOfBounds(run, *refused);
      stopUnasked(run, questionAbout(run, *refused));
    }
    if (!hold->waiting()) co_return released;
    const Hold::Write write = *hold->waiting();
    try {
      stopIfOutOfBounds(run, write);
      co_await askPerson(run, questionAbout(run, write));
      noteApproved(run, write, "person");
    } catch (const std::exception&) {
      hold->decline();
      throw;
    }
    hold->approve(write);
  }
}

}  // namespace jevbridge::run
