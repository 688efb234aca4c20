#include "run/verifier.hpp"

#include <jevbridge/core/check/verifiers.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/task/progress.hpp>

#include "run/rungs.hpp"

namespace jevbridge::run {

using core::Finding;
using deciders::Look;

Verifier::Verifier(Run& run, RunDriver& driver)
    : run_(run), driver_(driver), verifiers_(run.task.verifiers) {
  const auto textOf = [&](const core::Input& input) {
    return input.kind == core::Input::Kind::secret ? run.session->vault.reveal(input.name)
                                                   : input.text;
  };
  for (auto& verifier : verifiers_) {
    for (auto* text : {&verifier.text, &verifier.pattern, &verifier.name, &verifier.value}) {
      *text = core::expanded(*text, run.inputs, textOf);
    }
  }
  inconclusive_ =
      core::allPassed(callersChecks()) || std::ranges::all_of(verifiers_, core::testsAbsence);
}

std::vector<core::Check> Verifier::callersChecks() const {
  return core::checkAll(verifiers_, *run_.session->page, run_.downloads());
}

/// What must hold of any completed run, whatever else shows success.
std::vector<core::Check> Verifier::groundChecks() const {
  const core::Observation& page = *run_.session->page;
  const auto actions = run_.actions();
  const auto outside = run_.session->perimeter->refusal(page.url);
  const auto unresolved = std::ranges::find_if(actions, &core::HistoryEntry::effectUncertain);
  const bool resolved = unresolved == actions.end();
  std::string unreadable;
  if (!page.failure.empty()) {
    unreadable = "this is an error page: " + page.failure;
  } else if (page.dialog && page.dialog->type != "alert") {
    unreadable = fmt::format("a dialog is unanswered: \"{}\"", page.dialog->message);
  }
  std::vector<core::Check> checks{
      {"page_rendered", unreadable.empty(), unreadable.empty() ? "the page loaded" : unreadable},
      {"final_url_within_policy", !outside, outside.value_or("the page is inside the boundary")},
      {"no_unresolved_actions", resolved,
       resolved ? "the effect of each action is known"
                : fmt::format("the effect of {} is unknown", core::briefly(*unresolved))}};
  if (run_.task.requireAction) {
    const bool acted = run_.budget.used().steps > 0 &&
                       std::ranges::any_of(actions, [](const core::HistoryEntry& entry) {
                         return entry.operation != core::Operation::wait && !entry.error;
                       });
    checks.push_back(
        {"action_required", acted, acted ? "an action was made" : "no action was made"});
  }
  return checks;
}

bool Verifier::passesEarly() const {
  const bool unsubmitted =
      !run_.editedForm.empty() &&
      std::ranges::any_of(run_.session->page->controls,
                          [&](const auto& control) { return control.form == run_.editedForm; });
  return !inconclusive_ && !unsubmitted && core::allPassed(callersChecks()) &&
         core::allPassed(groundChecks());
}

Async<> Verifier::awaitEvidence(TimePoint until) {
  // Absence proves nothing while something may still arrive.
  const bool careful = std::ranges::any_of(verifiers_, core::testsAbsence);
  if (careful) {
    co_await driver_.look(Look::patient);
  } else {
    co_await driver_.observer.catchUp();
  }
  while (!core::allPassed(callersChecks())) {
    if (co_await driver_.awaitChange(until)) {
      if (Clock::now() < until) continue;
    }
    co_await driver_.observer.refresh(browser::Depth::thorough);
    break;
  }
}

Async<> Verifier::askModel(core::Verification& verification) {
  const Rung::Judge judge = judgeFor(run_.task, run_.settings);
  if (!judge) {
    verification.reasons.emplace_back(
        verifiers_.empty()
            ? "nothing checks the result: there is no verifier, final expect or model"
            : "the verifiers held before any action, or only test for absence");
    co_return;
  }
  const auto page = co_await driver_.look(Look::latest);
  std::string goal = driver_.redacted(run_.task.goal);
  if (!run_.doubt.empty()) goal += fmt::format("\n(In the last action, {}.)", run_.doubt);
  try {
    // Asking twice about one page would only be a second roll of the dice.
    if (judgedPage_ != page->fingerprint) judgement_ = co_await judge(driver_, goal, page);
    judgedPage_ = page->fingerprint;
  } catch (const core::Error& failure) {
    verification.reasons.push_back(fmt::format("the verifying model failed: {}", failure.what()));
    co_return;
  }
  verification.verdict = judgement_.verdict;
  verification.confidence = judgement_.confidence;
  verification.satisfiedProbability = judgement_.satisfiedProbability;
  if (judgement_.verdict != Finding::SATISFIED ||
      judgement_.confidence < run_.settings.verifyMinConfidence ||
      judgement_.satisfiedProbability < run_.settings.verifyMinProbability) {
    verification.reasons.push_back(
        fmt::format("the verifying model gave the goal a probability of {:.2f} of being met",
                    judgement_.satisfiedProbability));
  }
}

Async<bool> Verifier::verify(Written written, std::int64_t patienceMs) {
  co_await awaitEvidence(after(patienceMs));
  const core::ObservationPtr page = co_await driver_.look(Look::latest);

  core::Verification verification;
  verification.evidence = {page->url, page->title, fingerprintOf(*page),
                           core::shortened(page->text, 600), epochMilliseconds()};
  auto& checks = verification.deterministicChecks = groundChecks();
  checks.insert(checks.end(), driver_.expectations.begin(), driver_.expectations.end());
  for (auto& check : callersChecks()) checks.push_back(std::move(check));
  for (const auto& check : checks) {
    if (!check.passed) verification.reasons.push_back(check.detail);
  }

  const bool expected = written.endInExpect && (!written.helped || driver_.lastExpectedPresence);
  const bool provedBySteps =
      expected || (written.allDone && !written.helped && !verifiers_.empty());
  const bool provedByChecks = !inconclusive_ || provedBySteps;
  if (inconclusive_ && provedBySteps && !run_.doubt.empty() && verification.reasons.empty()) {
    verification.reasons.push_back(run_.doubt + ", and no check has seen a change since");
  }
  if (!verification.reasons.empty()) {
    verification.verdict = Finding::NOT_SATISFIED;
  } else if (provedByChecks) {
    verification.verdict = Finding::SATISFIED;
    verification.confidence = 1;
  } else {
    co_await askModel(verification);
  }
  verification.verified = verification.reasons.empty();

  run_.record("verification", core::toObject(verification));
  run_.emit("verification", {{"verification", core::toJson(verification)}});
  run_.outcome.verification = std::move(verification);
  co_return run_.outcome.verification.verified;
}

}  // namespace jevbridge::run
