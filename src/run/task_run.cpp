#include "run/task_run.hpp"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/steps/placeholders.hpp>
#include <jevbridge/core/task/advice.hpp>

#include "deciders/agent/agent.hpp"
#include "deciders/agent/schema.hpp"
#include "deciders/plain/plain.hpp"
#include "deciders/steps/extracting.hpp"
#include "deciders/steps/steps.hpp"
#include "run/guard/signed_in.hpp"
#include "run/ladder.hpp"
#include "run/problems.hpp"
#include "run/recipe_file.hpp"

namespace jevbridge::run {

namespace {

using core::Mode;
using core::Status;
using deciders::Verdict;

/// Refuses, before any browser starts, a goal that no rung at hand could take.
void requireRung(const Run& run, const deciders::WrittenGoal& goal) {
  if (goal.decider || !modelRungs(run.task, run.settings).empty() ||
      readsByRule(run.task, run.settings))
    return;
  if (run.task.mode == Mode::agent) {
    throw core::environmentError(
        "Mode agent needs a chat model: set JEVBRIDGE_AGENT_API_KEY or OPENROUTER_API_KEY.");
  }
  const char* unlock = run.task.mode == Mode::steps ? "set TYPESAFE_API_KEY and leave mode steps"
                                                    : "set TYPESAFE_API_KEY";
  std::string obstacle = goal.obstacle;
  if (obstacle.ends_with('.')) obstacle.pop_back();
  if (!proseRungs(run.task, run.settings).empty())
    obstacle += ". Nor can a rule read it as plain words: " + deciders::whyNotPlain(run.task.goal);
  throw core::environmentError(
      fmt::format("The goal is not wholly steps: {}. Reword it, or {} so that a model reads it.",
                  obstacle, unlock));
}

/// A `{name}` that stands for nothing would make its verifier check nothing.
std::optional<Verdict> unknownNameInVerifiers(const Run& run) {
  for (const auto& each : run.task.verifiers) {
    for (const auto& name : core::placeholdersIn(
             fmt::format("{} {} {} {}", each.text, each.pattern, each.name, each.value))) {
      const core::Input* input = core::findInput(run.inputs, name);
      if (input && !core::isBlank(input)) continue;
      return Verdict{
          .kind = Verdict::Kind::stop,
          .status = Status::needs_values,
          .reason = fmt::format("In a verifier, {}.", input ? core::blankInputNamed(name)
                                                            : core::noInputNamed(name, run.inputs)),
          .field = core::Mention{.name = name}};
    }
  }
  return std::nullopt;
}

/// Moves the passwords that are written in the goal into the vault.
void protectGoal(Run& run, const deciders::WrittenGoal& goal) {
  for (const auto& text : goal.secretTexts) {
    if (goal.decider) {
      run.session->vault.protect(text, run.task.url.empty() ? run.session->startUrl : run.task.url);
    } else if (core::contains(run.task.goal, text)) {
      boost::replace_all(run.task.goal, text, "{" + run.nameSecret(text) + "}");
    }
  }
}

/// Which of its texts are passwords is known only at their fields, so a step's is masked till then.
std::string goalAsShown(const Run& run) {
  if (!rungOf(core::Source::steps).runsIn(run.task.mode)) return run.task.goal;
  return deciders::withoutUntypedTexts(run.task.goal, run.stepsMade);
}

void announce(Run& run) {
  run.journal = std::make_shared<Journal>(run.settings, run.outcome.runId);
  run.outcome.auditLogPath = run.journal->path();
  const std::string shownGoal = goalAsShown(run);
  run.record(
      "run_start",
      {{"goal", shownGoal}, {"startUrl", run.outcome.startUrl}, {"sessionId", run.session->id}});
  json::array rungs;
  for (const Rung* rung : proseRungs(run.task, run.settings)) {
    rungs.emplace_back(core::nameOf(rung->source));
  }
  run.record("config", {{"mode", core::nameOf(run.task.mode)},
                        {"review", run.task.review},
                        {"allowRisky", core::toJson(run.task.allowRisky)},
                        {"limits", core::toJson(run.budget.limits())},
                        {"rungs", rungs}});
  run.emit("started", {{"runId", run.outcome.runId},
                       {"goal", shownGoal},
                       {"startUrl", run.outcome.startUrl},
                       {"sessionId", run.session->id},
                       {"auditLogPath", run.outcome.auditLogPath}});
  for (const auto& text : run.settings.notes) run.note(text);
}

Async<> reachStartPage(Run& run, RunDriver& driver) {
  core::Task& task = run.task;
  if (run.session->window) co_await driver.observer.refresh(browser::Depth::revised);
  if (!task.url.empty() && !(run.session->page && run.session->page->url == task.url)) {
    co_await run.connect(task.url);
    co_await driver.executor.open(task.url);
  } else if (!task.allowedDomains.empty() || !task.prohibitedDomains.empty()) {
    // Narrowing one list must not drop the other.
    if (task.allowedDomains.empty()) task.allowedDomains = run.session->allowedDomains;
    std::ranges::copy(run.session->prohibitedDomains, std::back_inserter(task.prohibitedDomains));
    co_await run.connect(run.session->startUrl);
  }
  if (task.url.empty()) run.outcome.startUrl = run.session->page->url;
}

/// A step that finds nothing may be the victim of an error page, or of a write that failed.
void nameTheCause(const Run& run, const RunDriver& driver, Verdict& verdict) {
  const core::Observation& page = *run.session->page;
  if (page.failure.starts_with("HTTP") && !driver.misgivings.beforeAction()) {
    const std::string cause =
        fmt::format("{} answered with {}.", run.shownUrl(page.url), page.failure);
    // A page that asks to sign in, or lacks one thing, may still be the one that was meant.
    const bool usable = page.failure.starts_with("HTTP 4") && !page.controls.empty();
    if (usable || verdict.status == Status::unverified) {
      verdict.reason = cause + " " + verdict.reason;
    } else {
      verdict = {.kind = Verdict::Kind::stop, .status = Status::error, .reason = cause};
    }
  }
  const std::vector<std::string> failures = driver.misgivings.failedWrites();
  if (!failures.empty() && !core::contains(verdict.reason, " got ")) {
    verdict.reason += fmt::format(" Also, {}.", failures.front());
  }
}

/// By the page's own labels where they fit, and else by a model.
Async<json::value> extract(Run& run, RunDriver& driver, bool inProse) {
  const json::value& schema = *run.task.extract;
  const bool hasModel = run.settings.text.configured() || run.settings.agent.configured();
  // Only a model can tell which rows of a list a goal in prose is after.
  if (hasModel && inProse && deciders::asksForList(schema))
    co_return co_await deciders::extractData(driver, schema);
  deciders::Extracted found = co_await deciders::extractByLabels(driver, schema);
  if (found.misfits.empty()) found.misfits = deciders::violations(schema, found.data);
  if (found.misfits.empty()) co_return std::move(found.data);
  if (hasModel) co_return co_await deciders::extractData(driver, schema);
  found.misfits.resize(std::min<std::size_t>(found.misfits.size(), 10));
  throw core::environmentError(
      fmt::format("The data could not be extracted: {}. Name the keys as the page does, or set "
                  "TEXT_MODEL_API_KEY or JEVBRIDGE_AGENT_API_KEY so that a model reads it.",
                  fmt::join(found.misfits, "; ")));
}

/// Beside what the steps have read, if they have.
void keepExtracted(core::Outcome& outcome, json::value data) {
  if (!outcome.data) {
    outcome.data.emplace(std::move(data));
    return;
  }
  json::object& kept = outcome.data->as_object();
  const auto isTaken = [&](const auto& member) { return kept.contains(member.key()); };
  if (!data.is_object() || std::ranges::any_of(data.get_object(), isTaken)) {
    kept["extract"] = std::move(data);
    return;
  }
  for (const auto& member : data.get_object()) kept[member.key()] = member.value();
}

Async<Verdict> perform(Run& run, RunDriver& driver) {
  deciders::WrittenGoal goal = deciders::readGoal(run.task.goal);
  if (!rungOf(core::Source::steps).runsIn(run.task.mode)) goal.decider.reset();
  if (goal.endsInSetting && readsByRule(run.task, run.settings)) goal.decider.reset();
  protectGoal(run, goal);
  announce(run);
  const bool inProse = !goal.decider;
  std::optional<RecipeFile> recipe;
  if (!run.task.recipe.empty()) {
    if (auto replayer = recipe.emplace(run, driver, !inProse).replayer())
      goal.decider = std::move(replayer);
  }
  requireRung(run, goal);
  if (const Rungs models = modelRungs(run.task, run.settings); !goal.decider && !models.empty()) {
    run.services.http->warm((run.settings.*models.front()->model).endpoint);
  }
  co_await reachStartPage(run, driver);
  if (auto unknown = unknownNameInVerifiers(run)) co_return *unknown;

  Verifier verifier(run, driver);
  Ladder ladder(run, driver, verifier);
  Verdict verdict;
  const bool follows = goal.decider != nullptr;
  if (!inProse) driver.maskTypedTexts(goalAsShown(run));
  if (follows) verdict = co_await ladder.follow(std::move(goal.decider));
  const std::string prose = driver.redacted(run.task.goal);
  if (!follows) {
    verdict = co_await ladder.pursue(prose, proseRungs(run.task, run.settings));
  } else if (verdict.kind == Verdict::Kind::yield && (inProse || goal.mayBeProse)) {
    verdict = co_await ladder.takeOver(prose, verdict, inProse);
  }
  if (verdict.kind == Verdict::Kind::done && !driver.answer.empty())
    run.outcome.answer = driver.answer;
  if (verdict.kind == Verdict::Kind::done && run.task.extract) {
    keepExtracted(run.outcome, co_await extract(run, driver, inProse));
  }
  const std::string lateFailure = co_await verifier.finish();
  if (!lateFailure.empty()) {
    verdict = {.kind = Verdict::Kind::stop,
               .status = Status::unverified,
               .reason = fmt::format("The result is not verified: {}.", lateFailure)};
  }
  if (verdict.kind != Verdict::Kind::done) nameTheCause(run, driver, verdict);
  if (recipe && verdict.kind == Verdict::Kind::done && run.outcome.verification.verified)
    recipe->save();
  co_return verdict;
}

void conclude(core::Outcome& outcome, Verdict verdict) {
  const bool verified = verdict.kind == Verdict::Kind::done && outcome.verification.verified;
  outcome.status = verified ? Status::completed : verdict.status;
  outcome.reason = verified ? "The result is verified." : std::move(verdict.reason);
  outcome.field = std::move(verdict.field);
  if (!verdict.candidates.empty()) outcome.candidates = std::move(verdict.candidates);
  if (outcome.status != Status::error) return;
  outcome.error = outcome.reason;
  outcome.errorKind = core::ErrorKind::runtime;
}

void conclude(core::Outcome& outcome, const std::exception& failure) {
  const auto* stop = dynamic_cast<const core::Stop*>(&failure);
  conclude(outcome,
           {Verdict::Kind::stop, stop ? stop->status() : Status::error, {}, failure.what()});
  if (const auto* error = dynamic_cast<const core::Error*>(&failure)) {
    outcome.errorKind = error->kind();
  }
}

void summarise(Run& run, const RunDriver& driver) {
  core::Outcome& outcome = run.outcome;
  if (!run.task.name.empty()) outcome.name = run.task.name;
  outcome.steps = run.budget.used().steps;
  outcome.jevSteps = run.budget.used().jevSteps;
  outcome.durationMs = millisecondsSince(run.began);
  outcome.budget = run.budget.report(outcome.durationMs, outcome.status);
  if (!outcome.verification.evidence)
    outcome.verification.deterministicChecks = driver.expectations;
  if (outcome.status != Status::completed && outcome.verification.reasons.empty()) {
    outcome.verification.reasons.push_back(outcome.reason);
  }
  if (run.session) {
    outcome.goal = goalAsShown(run);
    outcome.history = run.actions();
    std::ranges::copy_if(outcome.history, std::back_inserter(outcome.uncertainActions),
                         &core::HistoryEntry::effectUncertain);
    outcome.downloads = run.downloads();
    if (const auto& page = run.session->page) {
      outcome.finalUrl = page->url;
      outcome.title = page->title;
      if (run.task.keepSession) outcome.sessionId = run.session->id;
    }
  }
  outcome.next = core::adviceFor(outcome);
}

/// The last record. That of a failure has what a report shows of it.
Async<json::object> endRecord(Run& run, RunDriver& driver) {
  const core::Outcome& outcome = run.outcome;
  json::object record{{"verified", outcome.verification.verified},
                      {"status", core::nameOf(outcome.status)},
                      {"reason", outcome.reason},
                      {"finalUrl", outcome.finalUrl},
                      {"budget", core::toJson(outcome.budget)}};
  if (outcome.status == Status::completed) co_return record;
  record["next"] = outcome.next;
  if (outcome.file) record["file"] = *outcome.file;
  if (outcome.line) record["line"] = *outcome.line;
  record["checks"] = core::toJson(run.outcome.verification.deterministicChecks);
  const bool visible = run.journal && run.session->page && !run.session->page->dialog;
  if (!visible || !(run.task.record || run.task.recordFailure)) co_return record;
  run.scope().setDeadline(after(3000));
  try {
    const int step = static_cast<int>(run.session->history.size()) + 1;
    const std::string path = co_await driver.observer.keepScreenshot(step);
    record["screenshot"] = path;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // What ended the run may keep the page from being drawn too.
  }
  co_return record;
}

}  // namespace

Async<json::value> runTask(Run& run, setup::StepsSource steps) {
  core::Outcome& outcome = run.outcome;
  outcome.startUrl = run.task.url;
  RunDriver driver(run);
  try {
    co_await run.enterSession();
    if (!steps.fault.empty()) {
      announce(run);
      throw core::usageError(steps.fault);
    }
    conclude(outcome, co_await perform(run, driver));
    co_await saveStateAfterTask(run);
  } catch (const std::exception& failure) {
    conclude(outcome, failure);
  }
  if (outcome.status != Status::completed && driver.stepInHand < std::ssize(steps.places)) {
    const setup::Place& place = steps.places[driver.stepInHand];
    outcome.file = place.file;
    if (place.line > 0) outcome.line = place.line;
  }
  summarise(run, driver);
  json::object end = co_await endRecord(run, driver);
  try {
    outcome.problems = co_await takeProblems(run);
    run.record("run_end", std::move(end));
    if (outcome.status == Status::completed && outcome.downloads.empty()) run.journal->letExpire();
  } catch (const core::Error& failure) {
    outcome.notes.emplace_back(failure.what());
  }
  if (run.session && !outcome.sessionId) {
    const bool succeeded = outcome.status == Status::completed;
    std::string warning = co_await run.services.sessions.close(*run.session, succeeded);
    if (!warning.empty()) outcome.notes.push_back(std::move(warning));
  }
  co_return run.redacted(core::toObject(outcome));
}

}  // namespace jevbridge::run
