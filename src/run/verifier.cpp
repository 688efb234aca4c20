#include "run/verifier.hpp"

#include <fmt/ranges.h>

#include <jevbridge/core/check/verifiers.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/task/progress.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>

#include "run/held_writes.hpp"
#include "run/rungs.hpp"

namespace jevbridge::run {

using core::Finding;
using deciders::Look;

namespace {

constexpr int maxRetriesAwaited = 3;

core::Check writesCheck(const std::vector<std::string>& failures) {
  return {"no_failed_writes", false, fmt::to_string(fmt::join(failures, "; "))};
}

}  // namespace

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
  // A server may reject a form with a whole page.
  const bool rejection = page.failure.starts_with("HTTP 4") && !actions.empty() &&
                         !actions.back().writes.empty() && driver_.misgivings.errorWasExpected();
  if (!page.failure.empty() && !rejection) {
    unreadable = "this is an error page: " + page.failure;
  } else if (page.dialog && page.dialog->type != "alert") {
    unreadable = fmt::format("a dialog is unanswered: \"{}\"", page.dialog->message);
  } else if (std::ranges::any_of(verifiers_, core::testsAbsence) && driver_.misgivings.isBlank()) {
    unreadable = Misgivings::blankPage;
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
         core::allPassed(groundChecks()) &&
         (run_.session->window->sent().failures(run_.firstStep()).empty() ||
          std::ranges::any_of(
              verifiers_,
              [](const core::Verifier& verifier) { return core::tellsOfFailure(verifier.text); }) ||
          driver_.misgivings.failedWrites().empty());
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

/// Also for the page's own retries of those that failed.
Async<> Verifier::awaitWrites() {
  browser::Window& window = *run_.session->window;
  const auto attempts = [&] { return window.sent().failures(run_.firstStep()).size(); };
  co_await window.drain(run_.scope(), browser::Drain::answers, 0);
  for (int round = 0; round < maxRetriesAwaited; ++round) {
    const std::size_t before = attempts();
    if (before == 0 || driver_.misgivings.failedWrites().empty()) break;
    // Without a look: what was seen of the result stands, though a toast goes meanwhile.
    co_await window.settle(run_.scope(), browser::Patience::patient,
                           after(run_.task.stepTimeoutMs));
    if (attempts() == before) break;
  }
}

/// Why checks that held before the last action show nothing of it; else empty.
std::string Verifier::againstOldEvidence(Written written) const {
  const Misgivings& misgivings = driver_.misgivings;
  const core::ObservationPtr& before = misgivings.beforeAction();
  const core::Observation& page = *run_.session->page;
  const auto isGone = [&](const core::Verifier& verifier) {
    return verifier.type == core::VerifierType::text_contains && !page.fleeting.empty() &&
           !core::showsText(page.text, verifier.text);
  };
  const bool old = inconclusive_ || std::ranges::any_of(verifiers_, isGone) || !before ||
                   core::allPassed(core::checkAll(verifiers_, *before, {}));
  if (!old) return misgivings.againstEarlierExpectations();
  if (!misgivings.againstExpectations().empty() || written.endInExpect)
    return misgivings.againstExpectations();
  const auto text =
      std::ranges::find(verifiers_, core::VerifierType::text_contains, &core::Verifier::type);
  return misgivings.againstOldEvidence(text == verifiers_.end() ? "" : text->text);
}

Async<> Verifier::askModel(core::Verification& verification, std::string misgiving) {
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
  if (!misgiving.empty()) goal += fmt::format("\n(Note that {}.)", driver_.redacted(misgiving));
  try {
    // Asking twice about one page would only be a second roll of the dice.
    const std::pair state(page->fingerprint, driver_.writesSince(run_.firstStep()).size());
    if (judged_ != state) judgement_ = co_await judge(driver_, goal, page, driver_.trail.lines());
    judged_ = state;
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
  for (const auto& verifier : verifiers_) driver_.misgivings.verified(verifier);
  const std::string doubt = againstOldEvidence(written);
  co_await awaitWrites();

  core::Verification verification;
  verification.evidence = {page->url, page->title, fingerprintOf(*page),
                           core::shortened(page->text, 600), epochMilliseconds()};
  auto& checks = verification.deterministicChecks = groundChecks();
  checks.insert(checks.end(), driver_.expectations.begin(), driver_.expectations.end());
  for (auto& check : callersChecks()) checks.push_back(std::move(check));

  const bool expected = written.endInExpect && (!written.helped || driver_.lastExpectedPresence);
  const bool provedBySteps =
      expected || (written.allDone && !written.helped && !verifiers_.empty());
  const bool provedByChecks = !inconclusive_ || provedBySteps;
  // Only a model can tell whether a goal in prose is after the error that the page shows.
  const bool errorMayBeMeant = !written.allDone && !provedByChecks && !doubt.empty();
  const std::vector<std::string> failures = driver_.misgivings.failedWrites();
  if (!failures.empty() && !errorMayBeMeant) checks.push_back(writesCheck(failures));
  for (const auto& check : checks) {
    if (!check.passed) verification.reasons.push_back(check.detail);
  }
  if (provedByChecks && !doubt.empty() && verification.reasons.empty()) {
    verification.reasons.push_back(doubt + ", and no check has seen a change since");
  }

  if (!verification.reasons.empty()) {
    verification.verdict = Finding::NOT_SATISFIED;
  } else if (provedByChecks) {
    verification.verdict = Finding::SATISFIED;
    verification.confidence = 1;
  } else {
    const std::string misgiving = failures.empty() ? doubt : writesCheck(failures).detail;
    co_await askModel(verification, misgiving);
    if (!verification.reasons.empty() && !failures.empty())
      verification.reasons.push_back(misgiving);
  }
  weighed_ = failures;
  keep(std::move(verification));
  co_return run_.outcome.verification.verified;
}

/// The outcome keeps the page that was verified, so this look is not the session's.
Async<std::string> Verifier::lookAgain() {
  constexpr std::int64_t patienceMs = 2000;
  browser::Window& window = *run_.session->window;
  try {
    co_await window.settle(run_.scope(), browser::Patience::normal, after(patienceMs));
    const core::Observation later = co_await window.observe(run_.scope(), browser::Depth::quick);
    co_return driver_.redacted(driver_.misgivings.takenBack(later));
  } catch (const core::Error&) {
    co_return "";  // A page that has closed itself has taken nothing back.
  }
}

Async<std::string> Verifier::finish() {
  using browser::Drain;
  if (!driver_.misgivings.beforeAction()) co_return "";
  browser::Window& window = *run_.session->window;
  const bool verified = run_.outcome.verification.verified;
  std::string takenBack;
  if (verified && driver_.misgivings.mayBounce()) {
    if (co_await window.awaitStartUp(run_.scope())) takenBack = co_await lookAgain();
  }
  Drain drain = verified && takenBack.empty() ? Drain::lingering : Drain::leaving;
  if (run_.task.keepSession) drain = Drain::answers;
  const std::int64_t reachMs = std::max(run_.task.stepTimeoutMs, browser::leastReachMs);
  for (bool more = true; more;) {
    const bool paused = co_await window.drain(run_.scope(), drain, reachMs);
    more = co_await answerHeldWrites(run_);
    if (!paused || more) continue;
    takenBack = co_await lookAgain();
    drain = Drain::leaving;
    more = true;
  }
  const std::vector<std::string> failures = driver_.misgivings.failedWrites();
  const bool failed = !failures.empty() && failures != weighed_;
  if (!verified || (!failed && takenBack.empty())) co_return "";
  core::Verification verification = run_.outcome.verification;
  const core::Check check =
      failed ? writesCheck(failures) : core::Check{"evidence_lasts", false, takenBack};
  verification.deterministicChecks.push_back(check);
  verification.reasons.push_back(check.detail);
  verification.verdict = Finding::NOT_SATISFIED;
  verification.confidence = 0;
  keep(std::move(verification));
  co_return check.detail;
}

void Verifier::keep(core::Verification verification) {
  verification.verified = verification.reasons.empty();
  run_.record("verification", core::toObject(verification));
  run_.emit("verification", {{"verification", core::toJson(verification)}});
  run_.outcome.verification = std::move(verification);
}

}  // namespace jevbridge::run
