#include "run/ladder.hpp"

#include <fmt/ranges.h>

#include <limits>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/task/progress.hpp>

#include "deciders/plain/plain.hpp"

namespace jevbridge::run {

namespace {

using core::Source;
using core::Status;
using deciders::Assignment;
using deciders::Verdict;
using Kind = Verdict::Kind;

/// After this many the agent keeps control, which is what ends a ping-pong.
constexpr int maxHandBacks = 4;
constexpr int maxFalseClaims = 2;

/// Whether it could be made again to the same effect.
bool onlyEnters(const core::HistoryEntry& entry) {
  using enum core::Operation;
  constexpr std::array idempotent{type, select, check, uncheck, scroll, hover};
  return entry.writes.empty() && std::ranges::count(idempotent, entry.operation) > 0;
}

/// A risky action is locked, so starting over could only repeat the writes that led up to it.
bool endedOnServerError(const Run& run) {
  if (!run.session->page->failure.starts_with("HTTP 5")) return false;
  using enum core::RiskKind;
  const auto locks = [](auto kind) { return kind != write && kind != offsite && kind != script; };
  const auto actions = run.actions();
  return !actions.empty() && std::ranges::any_of(actions.back().riskKinds, locks);
}

}  // namespace

Async<Verdict> Ladder::follow(std::unique_ptr<deciders::Decider> steps) {
  const Rungs models = modelRungs(run_.task, run_.settings);
  const Assignment whole{run_.task.goal};
  bool helped = false;
  bool endInExpect = false;
  while (true) {
    const Verdict verdict = co_await steps->advance(driver_, whole);
    if (verdict.kind == Kind::going) continue;
    endInExpect = verdict.evidenced;
    if (verdict.kind == Kind::done) break;
    if (verdict.kind == Kind::stop || verdict.subGoal.empty() || models.empty()) co_return verdict;

    handOver(rungOf(Source::steps), *models.front(), verdict);
    const Assignment step{driver_.redacted(verdict.subGoal), true, verdict.reason};
    const int stepsBefore = run_.budget.used().steps;
    const Verdict help = co_await climb(step, models);
    const bool acted = run_.budget.used().steps > stepsBefore;
    if (!acted && help.status != Status::error) co_return verdict;
    if (help.kind != Kind::done) co_return help;
    steps->subGoalDone();
    helped = true;
  }
  const Verifier::Written written{true, endInExpect, helped};
  if (co_await verifier_.verify(written, run_.task.stepTimeoutMs)) co_return Verdict{Kind::done};
  co_return disbelieved();
}

Async<Verdict> Ladder::pursue(std::string goal, Rungs rungs) {
  if (run_.task.mode == core::Mode::agent) {
    run_.outcome.fallbackReasons.emplace_back("operator_request");
    ++run_.outcome.piFallbacks;
  }
  return climb({std::move(goal)}, std::move(rungs));
}

Async<Verdict> Ladder::takeOver(std::string goal, Verdict shortfall, bool replayed) {
  const Rungs models = modelRungs(run_.task, run_.settings);
  const bool byRule = readsByRule(run_.task, run_.settings);
  if (replayed && byRule && shortfall.cause == "unverified" && run_.task.verifiers.empty()) {
    const core::ObservationPtr before = driver_.misgivings.beforeAction();
    const Verifier::Written shown{.endInExpect = true};
    if (co_await deciders::showsReplayed(driver_, goal, before)) {
      if (co_await verifier_.verify(shown, 0)) co_return Verdict{Kind::done};
    }
  }
  if (replayed && !models.empty()) co_return co_await pursue(goal, models);
  // A rule starts from the goal's first word.
  if (!byRule || shortfall.cause != "step_unresolved" ||
      !std::ranges::all_of(run_.actions(), onlyEnters))
    co_return shortfall;
  const Rungs rule{&rungOf(Source::plain)};
  const Verdict verdict = co_await pursue(goal, rule);
  co_return verdict.kind == Kind::yield&& verdict.cause == "plain_unsure" ? shortfall : verdict;
}

/// Passes an assignment down `rungs` when one yields, and back up when the agent hands back.
Async<Verdict> Ladder::climb(Assignment assignment, Rungs rungs) {
  std::vector<std::unique_ptr<deciders::Decider>> deciders;
  deciders.reserve(rungs.size());
  const bool hasModel = !modelRungs(run_.task, run_.settings).empty();
  for (const Rung* rung : rungs) deciders.push_back(rung->make(hasModel));
  for (std::size_t at = 0;;) {
    assignment.canHandBack = at > 0 && rungs[at]->fallback && rungs[at - 1]->isModel() &&
                             handBacks_ < maxHandBacks && stepsLeft(*rungs[at - 1]) > 0;
    Verdict verdict = co_await stint(*deciders[at], *rungs[at], assignment);
    assignment.briefing = verdict.reason;
    if (verdict.kind == Kind::yield && at + 1 < rungs.size()) {
      // A rung that could do nothing has nothing to hand over.
      if (rungs[at]->isModel() || !driver_.recentActions.empty()) {
        handOver(*rungs[at], *rungs[at + 1], verdict);
      } else {
        assignment.briefing.clear();
      }
      ++at;
    } else if (verdict.kind == Kind::handBack && assignment.canHandBack) {
      ++handBacks_;
      handOver(*rungs[at], *rungs[at - 1], verdict);
      if (verdict.subGoal.empty()) {
        --at;
        continue;
      }
      const Assignment part{verdict.subGoal, true};
      const Rungs fast{rungs[at - 1]};
      const Verdict report = co_await climb(part, fast);
      assignment.briefing =
          report.kind == Kind::done ? "The sub-goal is reported done." : report.reason;
    } else {
      co_return verdict;
    }
  }
}

/// Lets one rung decide until it is done or should give way.
Async<Verdict> Ladder::stint(deciders::Decider& decider, const Rung& rung, Assignment assignment) {
  driver_.recentActions.clear();
  driver_.refusedInARow = 0;
  const Verifier::Written none;
  for (int falseClaims = 0;;) {
    run_.scope().check();
    if (endedOnServerError(run_)) {
      const Verdict failed{Kind::stop, Status::unverified, "unverified",
                           "The action may have taken effect, and is not repeated."};
      co_return failed;
    }
    if (!assignment.partial && !decider.hasPendingWork() && verifier_.passesEarly()) {
      if (co_await verifier_.verify(none, 0)) co_return Verdict{Kind::done};
    }
    const Verdict verdict = co_await decider.advance(driver_, assignment);
    assignment.briefing.clear();
    if (verdict.kind == Kind::going) {
      if (auto stuck = whyStuck(rung)) co_return *stuck;
      continue;
    }
    if (verdict.kind != Kind::done || assignment.partial) co_return verdict;

    const Verifier::Written shown{.endInExpect = verdict.evidenced};
    if (co_await verifier_.verify(shown, run_.task.stepTimeoutMs)) co_return verdict;
    // A claim made ahead of seeing the result, to save a request, is not held against the rung.
    if (verdict.cause != "expected" && ++falseClaims == maxFalseClaims) co_return disbelieved();
    assignment.briefing = disbelieved().reason;
  }
}

int Ladder::stepsLeft(const Rung& rung) const {
  if (!rung.maxSteps) return std::numeric_limits<int>::max();
  return run_.settings.*rung.maxSteps - run_.budget.used().*rung.steps;
}

std::optional<Verdict> Ladder::whyStuck(const Rung& rung) const {
  const core::Settings& settings = run_.settings;
  const deciders::ActResult& last = driver_.lastResult;
  if (driver_.refusedInARow > settings.maxStale * rung.patience) {
    return Verdict{Kind::yield, Status::blocked, "stale_repeated", last.detail};
  }
  if (auto why = core::whyStalled(driver_.recentActions, settings.maxNoProgress * rung.patience)) {
    return Verdict{Kind::yield, Status::stalled, "no_progress", *why};
  }
  if (rung.fallback) return std::nullopt;
  if (!driver_.recentActions.empty() && driver_.recentActions.back().effectUncertain) {
    return Verdict{Kind::yield, Status::unverified, "uncertain_effect", last.detail};
  }
  if (stepsLeft(rung) < 0) {
    return Verdict{Kind::yield, Status::step_limit, "step_limit",
                   fmt::format("The {} rung's limit of {} steps was reached.",
                               core::nameOf(rung.source), settings.*rung.maxSteps)};
  }
  return std::nullopt;
}

Verdict Ladder::disbelieved() const {
  return {Kind::yield, Status::unverified, "unverified",
          driver_.redacted(fmt::format("The result is not verified: {}.",
                                       fmt::join(run_.outcome.verification.reasons, "; ")))};
}

void Ladder::handOver(const Rung& from, const Rung& to, const Verdict& why) {
  const bool back = why.kind == Kind::handBack;
  if (!back) run_.outcome.fallbackReasons.push_back(why.cause);
  if (to.fallback) ++run_.outcome.piFallbacks;
  const json::object details{{"from", core::nameOf(from.source)},
                             {"to", core::nameOf(to.source)},
                             {"cause", back ? "handed_back" : why.cause},
                             {"reason", why.reason}};
  run_.record(back ? "fallback_end" : "fallback_start", details);
  run_.emit("handover", details);
}

}  // namespace jevbridge::run
